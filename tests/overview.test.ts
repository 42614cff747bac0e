import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchCli } from './support/cli';
import { writeServer } from './support/editable-server';
import {
  configureSixServers,
  entryOf,
  playHost,
  playTwoServers,
  writeClaudeCodeConfig,
} from './support/six-servers';
import { isRunning, recordingsIn, script } from './support/wrapper';

function setUp() {
  const cli = scratchCli();
  const run = (args, options = {}) => cli.run(args, { cwd: cli.userHome, ...options });
  const overview = async (...flags) => JSON.parse((await run(['overview', '--json', ...flags])).stdout);
  return { ...cli, run, overview, files: () => readdirSync(join(cli.home, 'sessions')) };
}

test('six servers give six rows, and weighing calls no tool', async () => {
  const { userHome, home, run, overview } = setUp();
  const { close } = await configureSixServers(userHome);
  onTestFinished(async () => void (await close()));
  const [before] = (await overview()).hosts;
  expect(before.servers.map(({ reason }) => reason)).toEqual(Array(6).fill('Not weighed yet.'));
  expect(existsSync(join(home, 'sessions'))).toBe(false);

  const { hosts } = await overview('--weigh');
  expect(hosts.map(({ host }) => host)).toEqual(['Claude Code']);
  expect(hosts[0].servers).toMatchObject([
    { server: 'filesystem', tool_count: 14, reason: null },
    { server: 'memory', tool_count: 9, reason: null },
    { server: 'pages', tool_count: 3, reason: null, definitions: { deferred_tools: 3 } },
    { server: 'remote', tool_count: 1, reason: null, entry: { transport: 'http' }, model: { tokens: null } },
    { server: 'crashing', declared_bytes: null, failed: true, reason: expect.stringContaining('code 3') },
    { server: 'locked', declared_bytes: null, failed: true, reason: expect.stringContaining('401') },
  ]);
  const sent = recordingsIn(home).flatMap(({ frames }) =>
    frames('client').flatMap(({ messages }) => messages),
  );
  expect(sent.map(({ method }) => method)).toContain('tools/list');
  expect(sent.map(({ method }) => method)).not.toContain('tools/call');

  const { stdout } = await run(['overview']);
  expect(stdout).toMatch(/^filesystem in Claude Code is the heaviest of 4 at the model/);
  expect(stdout).toMatch(/locked: .*401/);
}, 60_000);

test("a host's results are capped, and a change of definitions names the comparison", async () => {
  const { userHome, env, run, overview } = setUp();
  const command = writeServer(userHome);
  writeClaudeCodeConfig(userHome, { pages: entryOf(command) });
  const calls = [1, 300].map((page) => ['read_page', { page }]);
  const [small, large] = await playHost(env, { label: 'pages', command, calls });
  expect((await overview()).hosts[0].servers).toMatchObject([
    { calls: 2, delivered_bytes: small + large, capped_bytes: small + 50_000, definitions_changed: null },
  ]);

  writeServer(userHome, { description: 'Reads a leaf.' });
  await playHost(env, { label: 'pages', command });
  const [, comparison] = /See: weighbridge (.*)/.exec((await run(['overview'])).stdout);
  expect((await run(comparison.split(' '))).stdout).toContain('read_page');
}, 30_000);

test('of two wrapped servers, the heavier at the model is named, not the heavier on the wire', async () => {
  const { userHome, env, run, overview } = setUp();
  await playTwoServers(userHome, env);
  const [host] = (await overview()).hosts;
  const [steady, bulky] = host.servers;
  expect(steady).toMatchObject({
    server: 'steady',
    entry: { watched: true },
    model: { calls: 2, bytes: 60_000, basis: 'rule' },
  });
  expect(bulky).toMatchObject({ server: 'bulky', cuts: { spilled: 1 } });
  expect(bulky.delivered_bytes).toBeGreaterThan(6 * steady.delivered_bytes);
  expect(bulky.model.bytes).toBeLessThan(3000);
  expect(steady.tools[0].model).toEqual(steady.model);
  expect(host.model.tokens).toBe(steady.model.tokens + bulky.model.tokens);

  const { stdout } = await run(['overview']);
  expect(stdout).toMatch(/^steady in Claude Code is the heaviest of 2 at the model: a predicted/);
  expect(stdout).toContain(`measured on ${host.rule.version}; version 1 seen on the wire`);
}, 30_000);

test("--host picks one host, and its figures follow a change in the user's settings", async () => {
  const { userHome, env, run, overview } = setUp();
  const played = { label: 'pages', command: writeServer(userHome), calls: [['read_page', { page: 30 }]] };
  for (const client of ['gemini-cli-mcp-client', 'mine']) await playHost(env, { ...played, client });
  expect((await overview()).hosts.find(({ host }) => host === 'mine').model).toMatchObject({
    calls: 1,
    tokens: null,
  });
  const gemini = async () => (await overview('--host', 'gemini-cli')).hosts;
  expect(await gemini()).toMatchObject([{ host: 'Gemini CLI', cuts: { cut: 0, spilled: 0 } }]);

  mkdirSync(join(userHome, '.gemini'));
  writeFileSync(join(userHome, '.gemini/settings.json'), '{"tools":{"truncateToolOutputThreshold":5000}}');
  const [{ model, result_limit, capped_bytes }] = await gemini();
  expect(model.bytes).toBeLessThan(6000);
  expect([result_limit.bytes, capped_bytes]).toEqual([5000, 5000]);
  expect((await run(['overview', '--host', 'gemni'])).exitCode).toBe(2);
}, 30_000);

test('an ended session is read once, and a spoilt cache is rebuilt', async () => {
  const { userHome, home, env, overview } = setUp();
  await playHost(env, { label: 'pages', command: writeServer(userHome) });
  const shown = async () => (await overview()).hosts[0].servers[0].server;
  const path = join(home, 'sessions', readdirSync(join(home, 'sessions'))[0]);
  utimesSync(path, 1000, 1000);
  await shown();
  // With the same size and time, only a reading would see this.
  writeFileSync(path, readFileSync(path, 'utf8').replace('"label":"pages"', '"label":"other"'));
  utimesSync(path, 1000, 1000);
  expect(await shown()).toBe('pages');
  writeFileSync(join(home, 'cache/digests.json'), '{"entries":[');
  expect(await shown()).toBe('other');
}, 30_000);

test('Ctrl-C stops the server being weighed, and launches no other', async () => {
  const { userHome, run, files } = setUp();
  const pidFile = join(userHome, 'pid');
  const silent = script(`fs.writeFileSync('pid', String(process.pid)); process.stdin.resume()`);
  writeClaudeCodeConfig(userHome, { silent: entryOf(silent), next: entryOf(writeServer(userHome)) });
  const weighing = run(['overview', '--weigh']);
  await expect.poll(() => existsSync(pidFile), { timeout: 15_000 }).toBe(true);
  weighing.kill('SIGINT');
  const { exitCode, stdout } = await weighing;
  expect(exitCode).toBe(130);
  expect(stdout).toContain('next: Not weighed yet.');
  expect(files().length).toBeLessThan(2);
  expect(isRunning(readFileSync(pidFile, 'utf8'))).toBe(false);
}, 30_000);

test('rm deletes only what is in the sessions folder, and nothing after a slip', async () => {
  const { userHome, home, env, run, files } = setUp();
  const command = writeServer(userHome);
  for (const label of ['kept', 'a', 'b']) await playHost(env, { label, command });
  const outside = join(userHome, files()[0]);
  copyFileSync(join(home, 'sessions', files()[0]), outside);
  for (const slip of [outside, 'no-such-label'])
    expect((await run(['sessions', 'rm', 'a', slip])).exitCode).toBe(2);
  expect([existsSync(outside), files().length]).toEqual([true, 3]);

  expect((await run(['sessions', 'rm', 'last', 'last~1', 'a'])).stdout).toContain('Deleted 2 sessions');
  expect(recordingsIn(home).map(({ header }) => header.label)).toEqual(['kept']);
}, 30_000);

test('prune takes old sessions and discovery launches, and leaves live, recent and foreign files', async () => {
  const { userHome, home, env, run, files } = setUp();
  const command = writeServer(userHome);
  await run(['run', '--', ...command], { input: '{"jsonrpc":"2.0","id":1,"method":"server/discover"}\n' });
  const [discovery] = files();
  await playHost(env, { label: 'recent', command });
  const recent = files().find((name) => name !== discovery);
  const at = (name) => join(home, 'sessions', name);
  const aged = (name) => readFileSync(at(name), 'utf8').replace(/"started_at":"\d{4}/, '"started_at":"2001');
  writeFileSync(at('old.wbrec'), aged(recent));
  writeFileSync(at(discovery), aged(discovery));
  writeFileSync(at('notes.txt'), 'mine');
  writeFileSync(at('foreign.wbrec'), 'not ours\n');
  const prune = async (...flags) => {
    // Unsealed and just written to.
    writeFileSync(at('live.wbrec'), `${aged(recent).split('\n')[0]}\n`);
    return run(['sessions', 'prune', '--older-than', '30d', ...flags]);
  };

  expect((await prune('--dry-run')).stdout).toContain('Would delete 2 sessions');
  expect(files()).toHaveLength(6);
  expect((await prune()).stderr).toContain('live is live, so it stays');
  expect(files().sort()).toEqual([recent, 'foreign.wbrec', 'live.wbrec', 'notes.txt'].sort());
  expect((await run(['sessions', 'prune'])).exitCode).toBe(2);
}, 30_000);
