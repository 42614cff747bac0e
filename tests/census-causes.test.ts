import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { installedVersions } from '../electron/census/installed-versions';
import { scratchCensus } from './support/census';
import { CLI } from './support/paths';

vi.setConfig({ testTimeout: 90_000 });
const onPosix = test.skipIf(process.platform === 'win32');

onPosix('a recording that fails gives no row, and resuming measures the server', async () => {
  const { write, entry, census, rows, catalogue, out, env } = scratchCensus();
  const calls = [1, 1_000_000, 2].map((size) => ({ tool: 'list_loads', arguments: { size } }));
  write([entry('good', { calls })]);
  const command = [process.execPath, CLI, 'census', '--catalogue', catalogue, '--out', out];
  const limited = await execa('sh', ['-c', 'ulimit -f 500; exec "$@"', 'sh', ...command], {
    env,
    reject: false,
  });
  expect(limited.exitCode).toBe(2);
  expect(limited.stderr).toMatch(/recording of good is not whole.*too large/i);
  expect(rows()).toEqual([]);
  await census(['--resume']);
  expect(rows()[0].calls.map((call) => call.is_error)).toEqual([false, false, false]);
});

onPosix('servers that never ran are named as that, and resumed once they can start', async () => {
  const { write, entry, census, rows, userHome, out } = scratchCensus();
  const [, ...args] = entry('good').command;
  const late = { name: 'late', command: [join(userHome, 'late'), ...args] };
  const offline = { env: { npm_config_offline: 'true', npm_config_cache: join(userHome, 'cache') } };
  write([late, { name: 'absent', command: ['npx', '-y', 'weighbridge-absent'] }, entry('write-only')]);
  const { stdout, stderr } = await census([], offline);
  expect(stderr).toContain('absent: It could not be installed. The runner is offline');
  expect(stdout).toMatch(
    /not launched +1\n.*attempted +2\n[^]*could not be installed +1\n.*never answered +0/,
  );
  expect(JSON.parse(readFileSync(join(out, 'baseline.json'), 'utf8')).sample.servers_attempted).toBe(2);

  symlinkSync(process.execPath, late.command[0]);
  write([late, entry('good', { name: 'absent' }), entry('write-only')]);
  expect((await census(['--resume'])).stdout).toMatch(/attempted +3\n.*started +3\n/);
  expect(
    rows()
      .slice(3)
      .map(({ server }) => server),
  ).toEqual(['late', 'absent']);
});

test('the report can be repeated and checked, and holds nothing private', async () => {
  const { write, entry, census, rows, userHome, out } = scratchCensus();
  const saying = (say) => [{ tool: 'get_status', arguments: { say } }];
  const env = { PASS_TOKEN: 'hunter2hunter2', REGION: 'north-by-west' };
  write([
    entry('good', { calls: saying('Error: getaddrinfo EAI_AGAIN depot.example') }),
    entry('erroring', {
      env,
      calls: [...saying(`No depot in ${userHome} for north-by-west`), ...saying('Refused hunter2hunter2')],
    }),
  ]);
  expect((await census(['--timeout', '50'])).stdout).toMatch(/read like errors +1/);
  expect(rows()[0].era).toBe('legacy');
  const report = readFileSync(join(out, 'report.html'), 'utf8');
  for (const text of [
    'weighbridge census --catalogue CATALOGUE --timeout 50',
    `Node.js ${process.versions.node}`,
    'counted.mjs erroring',
    'with PASS_TOKEN, REGION set',
    'No depot in ~ for $REGION',
    '1 call, of which 1 reads like an error',
    'The largest result came from get_status, of good',
  ])
    expect(report).toContain(text);
  for (const text of [userHome, 'hunter2', 'north-by', 'depot.example']) expect(report).not.toContain(text);
});

onPosix('npx is asked which version it has', async () => {
  const { userHome } = scratchCensus();
  const folder = join(userHome, 'node_modules', 'depot-mcp');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{"name": "depot-mcp", "version": "3.1.4"}');
  const ask = (name) =>
    installedVersions(
      { kind: 'stdio', command: ['npx', '-y', name], env: {}, cwd: userHome },
      { PATH: process.env.PATH, HOME: userHome },
    );
  expect(await Promise.all([ask('depot-mcp'), ask('weighbridge-absent')])).toEqual([
    { 'depot-mcp': '3.1.4' },
    null,
  ]);
});

onPosix('a start that only its command explains has its fix in its row', async () => {
  const { write, census, rows, userHome } = scratchCensus();
  const docker = join(userHome, 'docker');
  writeFileSync(docker, '#!/bin/sh\n', { mode: 0o755 });
  write([{ name: 'notes', command: [docker, 'run', '--rm', 'acme/notes'] }]);
  expect((await census()).stderr).toContain('Add -i');
  expect(rows()[0].hint).toContain('Add -i');
});
