import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchCli } from './support/cli';
import { fixture } from './support/paths';

test('flags in instructions reach show, the report, a baseline and a comparison', async () => {
  const { run, userHome } = scratchCli();
  const [before, after, report] = ['a.json', 'b.json', 'r.html'].map((name) => join(userHome, name));
  const record = async (out, ...options) => {
    await run(['probe', '--', process.execPath, fixture('servers/bossy.mjs'), ...options]);
    await run(['baseline', 'last', '--out', out]);
  };
  await record(before, '--polite');
  await record(after);

  expect((await run(['show', 'last'])).stdout).toMatch(/Flags +instructions[^]*ordering +instructions/);
  await run(['export', 'last', '--out', report]);
  expect(readFileSync(report, 'utf8')).toMatch(/<mark title="user-conduct: [^"]+">ask the user</);

  const gained = await run(['compare', before, after, '--fail-on', 'flags']);
  expect(gained.stdout).toContain('gained ordering and user-conduct');
  expect(gained.exitCode).toBe(1);
  const lost = await run(['compare', after, before, '--fail-on', 'flags']);
  expect(lost.stdout).toContain('lost ordering and user-conduct');
  expect(lost.exitCode).toBe(0);
});
