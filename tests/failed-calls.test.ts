import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { callServer } from '../electron/client/with-server';
import { withSession } from '../electron/sessions/open-session';
import { scratchCli } from './support/cli';
import { fixtureServer } from './support/paths';

const command = fixtureServer('troubled');

test('probe and show print each failed call with its error and its log, masked and as text', async () => {
  const { run } = scratchCli();
  const calls = ['raised', 'refused', 'stuck', 'crashed'].flatMap((name) => ['--call', `get_${name}={}`]);
  const secret = ['--env', 'LEDGER_TOKEN=canary-7f3a91c2'];
  const probe = await run(['probe', '--call-timeout', '2', ...secret, ...calls, '--', ...command]);
  const [show, json] = await Promise.all([run(['show', 'last']), run(['show', 'last', '--json'])]);
  for (const { stdout } of [probe, show]) {
    expect(stdout).toMatch(/1 get_raised: The tool reported an error\n +│ No such account\n/);
    expect(stdout).toContain('│ [error] db: row 7 is locked');
    expect(stdout).toMatch(/3 get_stuck: The call timed out\n[^]*│ get_stuck: opening the ledger/);
    expect(stdout).not.toContain('\u001b');
    expect(stdout).not.toMatch(/^\s*::error::/m);
  }
  expect(probe.stdout + show.stdout + json.stdout).not.toContain('canary-7f3a91c2');
  const failed = JSON.parse(json.stdout).failed_calls;
  expect(failed).toMatchObject([
    { call: 0, kind: 'tool-error' },
    { call: 1, kind: 'protocol-error', error: 'The ledger is closed' },
    { call: 2, kind: 'timed-out' },
    { call: 3, kind: 'unanswered', error: expect.stringContaining('exited with code 3') },
  ]);
  expect(failed[3].log.at(-1).text).toContain('get_crashed: opening');
}, 60_000);

test('a result that is not UTF-8 keeps its bytes, and its author is told', async () => {
  const spec = { kind: 'stdio', command, env: {} };
  const { path } = await callServer({ spec, origin: 'test' }, () => [
    { tool: 'get_latin', argumentsJson: '{}' },
  ]);
  expect(readFileSync(path).includes(Buffer.from('"café"', 'latin1'))).toBe(true);
  await withSession(path, (session) => {
    expect(session.report().warnings).toEqual([expect.stringMatching(/1 frame .* not UTF-8.*write UTF-8/)]);
    expect(session.fold.rows.get(session.calls()[0].resultRow).tags).toEqual(['delivered', 'not-utf8']);
  });
});
