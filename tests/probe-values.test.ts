import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseValues } from '../electron/commands/option-values';
import { scratchCli, scratchFolder } from './support/cli';
import { fixtureServer, officialServer } from './support/paths';

test('three values put every reading tool of server-filesystem in a gate file, once', async () => {
  const [folder, { run }] = [scratchFolder(), scratchCli()];
  writeFileSync(join(folder, 'README.md'), 'cranes');
  const file = join(folder, 'gate.json');
  const update = (...values) =>
    run([
      'gate',
      file,
      '--update',
      ...values.flatMap((value) => ['--arg', value]),
      '--',
      ...officialServer('filesystem', folder),
    ]);

  const first = await update('path=${ROOT}', 'read_*.path=${ROOT}/README.md');
  expect(first.stderr).toMatch(/1 value would weigh 1 more tool:\n.*--arg pattern=… +text, for search_files/);
  await update('path=${ROOT}', 'pattern=*.md');
  const { calls } = JSON.parse(readFileSync(file, 'utf8'));
  expect(calls.map(({ outcome }) => outcome)).toEqual(Array(10).fill('succeeded'));
  expect(calls[3].arguments).toEqual({ paths: ['${ROOT}/README.md'] });
  expect(calls[9]).toMatchObject({ tool: 'search_files', arguments: { path: '${ROOT}', pattern: '*.md' } });
});

test('a value that nothing needs stops a probe, which lists what is needed', async () => {
  const { exitCode, stderr } = await scratchCli().run(['probe', '--arg', 'refrence=HG-20417', '--demo']);
  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/needs "refrence", so no call was made.*--arg reference=… +text, for get_shipment/s);
  expect(stderr).not.toContain('Calling');
});

test('a value with a secret name is masked where the server quotes it', async () => {
  const server = [...fixtureServer('troubled'), 'keyed'];
  const { stdout } = await scratchCli().run(['probe', '--arg', 'api_key=canary-7f3a91c2', '--', ...server]);
  expect(stdout).toContain(`opening the ledger with ${'*'.repeat(15)}`);
});

test.each([
  [{ arg: ['path'] }, 'NAME=VALUE'],
  [{ arg: ['a=1', 'a=2'] }, 'given twice'],
  [{ arg: ['a=1'], call: ['b'] }, 'only one of them'],
])('%j is refused', (options, words) => {
  expect(() => parseValues(options)).toThrow(words);
});
