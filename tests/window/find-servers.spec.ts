/* global window */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { officialServer } from '../support/paths';
import { answerOpenDialog, expect, launchApp, scratchFolder, test } from './app';

const ask = (page, name, input = {}) =>
  page.evaluate(([name, input]) => window.weighbridge[name](input), [name, input]);

test("a host's server launches with the login shell's PATH and variables", async () => {
  const HOME = scratchFolder();
  for (const folder of ['tools', '.cursor']) mkdirSync(join(HOME, folder));
  writeFileSync(
    join(HOME, 'tools/my-server'),
    `#!/bin/sh\n[ "$MY_KEY" = canary-1111 ] && exec '${officialServer('memory').join("' '")}'\n`,
    { mode: 0o755 },
  );
  for (const profile of ['.profile', '.zprofile']) {
    writeFileSync(
      join(HOME, profile),
      'echo Welcome\nexport PATH="$HOME/tools:$PATH" FROM_PROFILE=canary-1111\n',
    );
  }
  const mcpServers = {
    notes: { command: 'my-server', env: { MY_KEY: '${env:FROM_PROFILE}' } },
    asks: { command: 'my-server', args: ['${input:key}'] },
  };
  writeFileSync(join(HOME, '.cursor/mcp.json'), JSON.stringify({ mcpServers }));

  const { page } = await launchApp({ env: { HOME, PATH: '/usr/bin:/bin' } });
  const configs = await ask(page, 'findHostServers');
  expect(JSON.stringify(configs)).not.toContain('canary');
  expect(await ask(page, 'listConnections')).toEqual([]);

  const [notes, asks] = configs.find(({ host }) => host === 'Cursor').servers;
  await expect(ask(page, 'launchHostServer', { id: asks.id })).rejects.toThrow('Only the host');
  await ask(page, 'launchHostServer', { id: notes.id });
  await expect.poll(() => ask(page, 'listConnections')).toMatchObject([{ label: 'notes', phase: 'ready' }]);
});

test('a chosen config is remembered until it is forgotten, and one without servers is refused', async () => {
  const path = join(scratchFolder(), 'servers.json');
  const { app, page, home, close } = await launchApp();
  await answerOpenDialog(app, path);
  writeFileSync(path, '{}');
  await expect(ask(page, 'addHostConfig', { kind: 'file' })).rejects.toThrow('no MCP servers');
  writeFileSync(path, '{"mcpServers": {"notes": {"command": "node"}}}');
  expect(await ask(page, 'addHostConfig', { kind: 'file' })).toBe(true);
  await close();

  const again = await launchApp({ home });
  expect(await ask(again.page, 'findHostServers')).toMatchObject([{ path, servers: [{ name: 'notes' }] }]);
  await again.page.getByRole('button', { name: 'Forget' }).click();
  await expect(again.page.getByText('No servers were found')).toBeVisible();
  expect(readFileSync(path, 'utf8')).toContain('notes');
});
