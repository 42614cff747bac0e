import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Connection } from '../electron/client/connection';
import { storedCallList } from '../electron/settings/kept-calls';
import { scratchCli } from './support/cli';
import { writeServer } from './support/editable-server';

test('a saved call that may write needs consent again once its command is edited', async () => {
  const [first, second] = [scratchCli().userHome, scratchCli().userHome];
  const specIn = (folder) => ({ kind: 'stdio', command: writeServer(folder), env: {} });
  const names = { label: 'pages', baseEnv: process.env };
  const server = new Connection(specIn(first), { ...names, onChange: () => undefined });
  try {
    for (const tool of ['read_page', 'save_note']) server.calls.markSaved({ tool, argumentsJson: '{}' }, []);
    await server.probe(server.listedTools());
    expect(existsSync(join(first, 'notes.txt'))).toBe(true);

    server.relaunch(specIn(second), names, false);
    await expect.poll(() => server.view().needsConsent, { timeout: 20_000 }).toBe(true);
    await server.probe(server.listedTools());
    expect(server.refusedCalls()).toMatchObject([{ tool: 'save_note' }]);
    expect(existsSync(join(second, 'notes.txt'))).toBe(false);

    await server.calls.store([]);
    expect(storedCallList(server.launch).calls.map(({ source }) => source)).toEqual(['saved', 'hand']);
  } finally {
    await server.stop();
  }
});
