import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { applyWatch } from '../electron/hosts/apply-watch';
import { readHostConfig } from '../electron/hosts/find-servers';
import { installLauncher, launcherPath } from '../electron/hosts/launcher';
import { readForEditing } from '../electron/hosts/edit-host-file';
import { planWatch } from '../electron/hosts/plan-watch';
import { scratchCli, scratchFolder } from './support/cli';
import { fixture } from './support/paths';
import { recordingsIn } from './support/wrapper';

const COMMENTED =
  '{ /* 3" disk */ "servers":{"a":{"command":"node","args":["http://localhost/€","[x,]"],},},\r\n "other":1 }';
const posixTest = test.skipIf(process.platform === 'win32');

function configWith(content, name = 'config.json') {
  const path = join(scratchFolder(), name);
  fs.writeFileSync(path, content);
  return path;
}

const plan = (path, watch) => planWatch([readHostConfig(path)], watch);
const setWatched = async (path, watch) => applyWatch(await plan(path, watch));

async function expectRoundTrip(path) {
  const original = fs.readFileSync(path);
  const { servers } = readHostConfig(path);
  expect(servers).not.toEqual([]);
  await setWatched(path, true);
  expect(readHostConfig(path).servers.map(({ spec, watched }) => ({ spec, watched }))).toEqual(
    servers.map(({ spec, raw }) => ({ spec, watched: raw !== null })),
  );
  await setWatched(path, false);
  expect(fs.readFileSync(path)).toEqual(original);
}

const fixtures = fs
  .readdirSync(fixture('files/hosts'), { recursive: true })
  .filter((name) => /\.(jsonc?|toml)$/.test(name));

test.each(fixtures)('%s is wrapped and comes back byte for byte', (name) =>
  expectRoundTrip(configWith(fs.readFileSync(fixture(`files/hosts/${name}`)), basename(name))),
);

test.each([
  ['UTF-8 with a mark', Buffer.from(`\ufeff${COMMENTED}`)],
  ['UTF-16LE with a mark', Buffer.from(`\ufeff${COMMENTED}`, 'utf16le')],
  ['UTF-16BE with a mark', Buffer.from(`\ufeff${COMMENTED}`, 'utf16le').swap16()],
])('a file in %s keeps its encoding', (_name, bytes) => expectRoundTrip(configWith(bytes)));

test('a file that could not be written back unchanged is refused', async () => {
  const path = configWith(Buffer.from(`// caf\xe9\n${COMMENTED}`, 'latin1'));
  expect(readHostConfig(path).error).toContain('is not valid UTF-8');
  await expect(readForEditing(path)).rejects.toThrow('neither UTF-8 nor UTF-16');
});

test('a file that changed since the plan is not written', async () => {
  const path = configWith(COMMENTED);
  const stale = await plan(path, true);
  fs.appendFileSync(path, '// mine');
  await expect(applyWatch(stale)).rejects.toThrow('has changed since it was read');
  expect(fs.readFileSync(path, 'utf8')).toBe(`${COMMENTED}// mine`);
});

posixTest('a link stays a link, the file keeps its permissions, and its backup is private', async () => {
  const target = configWith(COMMENTED);
  fs.chmodSync(target, 0o664);
  const link = join(scratchFolder(), 'link.json');
  fs.symlinkSync(target, link);
  const [backup] = await setWatched(link, true);
  expect(fs.lstatSync(link).isSymbolicLink()).toBe(true);
  expect(readHostConfig(target).servers[0].watched).toBe(true);
  expect(fs.readFileSync(backup, 'utf8')).toBe(COMMENTED);
  expect([target, backup].map((path) => fs.statSync(path).mode & 0o777)).toEqual([0o664, 0o600]);
});

test('the command shows a masked change, writes it only with --apply, and never twice', async () => {
  const { run, userHome } = scratchCli();
  const path = join(userHome, 'project/.vscode/mcp.json');
  const text = JSON.stringify({
    servers: {
      a: {
        command: 'node',
        args: ['--token', 'canary-2222', 'canary-1111'],
        env: { DEMO_KEY: 'canary-1111' },
        sandboxEnabled: true,
      },
      remote: { url: 'http://127.0.0.1:1/mcp' },
      line: { command: 'npx -y server' },
    },
  });
  fs.mkdirSync(join(path, '..'), { recursive: true });
  fs.writeFileSync(path, text);
  const hosts = async (...args) => (await run(['hosts', ...args, '--config', path])).stdout;

  const shown = await hosts('wrap');
  for (const part of [
    '"--label", "a"',
    'hosts wrap remote',
    'whole command line',
    'a project',
    'sandbox',
    'Add --apply',
  ])
    expect(shown).toContain(part);
  expect(shown + (await hosts('wrap', '--json')) + (await hosts('list', '--json'))).not.toContain('canary');
  expect(fs.readFileSync(path, 'utf8')).toBe(text);

  expect(await hosts('wrap', 'a', '--apply')).toContain('Restart VS Code');
  expect(JSON.parse(await hosts('wrap', 'a', '--apply', '--json'))).toMatchObject({
    changes: [],
    backups: [],
  });
  expect(await hosts('list')).toMatch(/^a +watched +node/m);
  await hosts('unwrap', '--apply');
  expect(fs.readFileSync(path, 'utf8')).toBe(text);
});

test.each([
  ['{"mcpServers": {\n"a": {"command": "node" "args": []}}}', 'line 2'],
  ['{"mcpServers": {"b": {"command": "node"}}}', 'No server is named "a"'],
])('%s is reported and not written', async (text, message) => {
  const path = configWith(text);
  const result = await scratchCli().run(['hosts', 'wrap', 'a', '--config', path, '--apply']);
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  expect(fs.readFileSync(path, 'utf8')).toBe(text);
});

const AWKWARD = ['D:\\a b\\', 'x&y', '', '$HOME', '*', `"it's"`, '--', '--label'];
const ECHO = 'console.log(JSON.stringify([process.argv.slice(1), process.env])); process.exitCode = 7';
const echoServer = [process.execPath, '-e', ECHO, ...AWKWARD];
const startBare = ([command, ...args], env = {}) =>
  execa(command, args, { env, extendEnv: false, reject: false, input: '' });

test('a wrapped entry records from an empty environment, and its arguments arrive unchanged', async () => {
  const home = join(scratchFolder(), "Jo's $home");
  const [command, ...args] = echoServer;
  const path = configWith(JSON.stringify({ mcpServers: { 'my echo': { command, args } } }));
  await scratchCli().run(['hosts', 'wrap', '--config', path, '--apply'], { env: { WEIGHBRIDGE_HOME: home } });

  const entry = JSON.parse(fs.readFileSync(path, 'utf8')).mcpServers['my echo'];
  const result = await startBare([entry.command, ...entry.args], { 'api-mode': 'x' });
  expect(result).toMatchObject({ exitCode: 7, stderr: '' });
  const [argv, env] = JSON.parse(result.stdout);
  expect(argv).toEqual(AWKWARD);
  expect(env['api-mode']).toBe('x');
  expect(Object.keys(env).join()).not.toMatch(/WEIGHBRIDGE|ELECTRON/);
  expect(recordingsIn(home).map(({ header }) => header.label)).toEqual(['my echo']);
});

posixTest('once Weighbridge has gone, the server still starts, with one warning', async () => {
  const home = scratchFolder();
  await installLauncher({ runtime: process.execPath, cli: join(home, 'gone.js'), home });
  const result = await startBare([
    launcherPath(),
    'run',
    '--label',
    '--',
    '--no-bodies',
    '--',
    ...echoServer,
  ]);
  expect(result).toMatchObject({
    exitCode: 7,
    stderr: expect.stringMatching(/^weighbridge: .*unrecorded.*$/),
  });
  expect(JSON.parse(result.stdout)[0]).toEqual(AWKWARD);
});
