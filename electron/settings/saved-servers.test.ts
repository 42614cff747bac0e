import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../tests/support/cli';
import { fixture } from '../../tests/support/paths';
import { callsTarget, serverIdentity } from './server-identity';
import { originalServer } from './original-server';
import { resolveSavedServer, savedLabel, SavedServers } from './saved-servers';

const SPEC = {
  kind: 'stdio',
  command: ['server', '--header', 'Authorization: Bearer canary-2222', '--password', 'cnry'],
  env: { DEMO_KEY: 'canary-1111', PIN_SECRET: 'cnry', DB: 'postgres://me:canary-3333@db/x', LEVEL: 'debug' },
};

function keyring(isAvailable = true) {
  const keys = ['aes-128-cbc', randomBytes(16), randomBytes(16)];
  const run = (cipher, bytes) => Buffer.concat([cipher.update(bytes), cipher.final()]);
  return {
    seal: async (text) => (isAvailable ? run(createCipheriv(...keys), text).toString('base64') : undefined),
    unseal: async (sealed) => run(createDecipheriv(...keys), Buffer.from(sealed, 'base64')).toString(),
  };
}

let path;
beforeEach(() => {
  vi.unstubAllEnvs();
  vi.stubEnv('WEIGHBRIDGE_HOME', scratchFolder());
  path = join(process.env.WEIGHBRIDGE_HOME, 'servers.json');
});

test('with a keyring, secrets outlast the app and are never in the clear', async () => {
  const cipher = keyring();
  await new SavedServers(cipher).save('a', SPEC);
  expect(readFileSync(path, 'utf8')).not.toMatch(/canary|"cnry/);
  if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(await new SavedServers(cipher).forLaunching('a')).toEqual(SPEC);
  expect(await new SavedServers(keyring()).list()).toMatchObject([{ name: 'a', secretsMissing: true }]);
});

test('without one, they last until the app quits and are then asked for again', async () => {
  const first = new SavedServers(keyring(false));
  await first.save('a', SPEC);
  expect(await first.forLaunching('a')).toEqual(SPEC);
  expect(readFileSync(path, 'utf8')).not.toMatch(/canary|cnry|sealed/);

  const second = new SavedServers(keyring(false));
  await expect(second.forLaunching('a')).rejects.toThrow(/enter them again/);
  const edited = await second.forEditing('a');
  expect(edited.env).toEqual({ DEMO_KEY: '', PIN_SECRET: '', DB: '', LEVEL: 'debug' });
  expect(() => second.assertSecretsEntered(edited)).toThrow(/masked secret/);
  expect(() => resolveSavedServer('a')).toThrow(/Give the command itself/);
});

test('saving again replaces in place, and removing leaves the rest', async () => {
  const saved = new SavedServers(keyring());
  await Promise.all(['a', 'b', 'c'].map((name) => saved.save(name, { kind: 'demo', version: 1 })));
  await saved.save('a', { kind: 'demo', version: 2 });
  await saved.remove('b');
  expect(await saved.list()).toMatchObject([{ name: 'a', spec: { version: 2 } }, { name: 'c' }]);
});

test('the command line reads version 1, with secrets from its own environment', () => {
  copyFileSync(fixture('formats/servers-v1.json'), path);
  expect(() => resolveSavedServer('nots')).toThrow('There are: demo, notes.');
  expect(() => resolveSavedServer('notes')).toThrow('Set NOTES_KEY');
  vi.stubEnv('NOTES_KEY', 'mine');
  expect(resolveSavedServer('notes')).toMatchObject({
    command: ['node', `${homedir()}/notes/server.js`],
    env: { NOTES_KEY: 'mine', LEVEL: 'debug' },
  });
});

test.each([
  ['{"format": "weighbridge.servers", "servers": [', /cut short/],
  ['{"format": "weighbridge.servers", "version": 3}', /version 3.*Update/],
  ['{"format": "weighbridge.servers", "version": 1, "servers": [{"name": "a"}]}', /servers\[0\]\.spec/],
])('never overwrites %s', async (text, message) => {
  writeFileSync(path, text);
  await expect(new SavedServers(keyring()).save('a', SPEC)).rejects.toThrow(message);
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test("seals a URL's secrets and every header's value, and asks for them without a keyring", async () => {
  const spec = {
    kind: 'http',
    url: 'https://host/mcp?token=canary-4444',
    headers: { 'X-Team': 'canary-5555' },
  };
  const cipher = keyring();
  await new SavedServers(cipher).save('remote', spec);
  await new SavedServers(cipher).save('plain', { ...spec, url: 'https://host/mcp' });
  expect(readFileSync(path, 'utf8')).not.toContain('canary');
  expect(await new SavedServers(cipher).forLaunching('remote')).toEqual(spec);

  const locked = new SavedServers(keyring());
  const draft = await locked.forEditing('remote');
  expect(draft.headers).toEqual({ 'X-Team': '' });
  expect(() => locked.assertSecretsEntered(draft)).toThrow('masked secret');
  expect(() => resolveSavedServer('remote')).toThrow('with --url');
  expect(() => resolveSavedServer('plain')).toThrow('Set X-Team with --header');
  expect(resolveSavedServer('plain', { 'X-Team': 'b' }).headers).toEqual({ 'X-Team': 'b' });
});

const stdio = (line, more = {}) => ({ kind: 'stdio', command: line.split(' '), env: {}, ...more });
const http = (url, headers = {}) => ({ kind: 'http', url, headers });

async function keep(saved, spec, wanted, replaces) {
  const { name, label } = await saved.placeFor(spec, wanted, replaces);
  await saved.save(name, spec, label);
  return [name, label];
}

test.each([
  [stdio('npx tsx a.ts'), stdio('npx tsx b.ts'), 'b.ts', 'b.ts'],
  [stdio('env X=y node a.js'), stdio('env X=y node b.js'), 'b.js', 'b.js'],
  [
    stdio('npx mcp-remote http://a.example'),
    stdio('npx mcp-remote http://b.example'),
    'b.example',
    'b.example',
  ],
  [stdio('node /mail/server.js'), stdio('node /shop/server.js'), 'server.js (2)', 'server.js (2)'],
  [stdio('npx db --staging'), stdio('npx db --live'), 'db (2)', 'db'],
  [stdio('npx db', { cwd: '/staging' }), stdio('npx db', { cwd: '/live' }), 'db (2)', 'db'],
  [
    stdio('npx db', { env: { DB: 'postgres://me:canary-1111@staging/x' } }),
    stdio('npx db', { env: { DB: 'postgres://me:canary-1111@live/x' } }),
    'db (2)',
    'db (2)',
  ],
  [http('http://a.example?env=staging'), http('http://a.example?env=live'), 'a.example (2)', 'a.example'],
  [
    http('http://a.example', { 'X-Env': 'a' }),
    http('http://a.example', { 'X-Env': 'b' }),
    'a.example (2)',
    'a.example (2)',
  ],
])('%j and %j share no entry, calls or consent', async (first, second, name, label) => {
  const saved = new SavedServers(keyring());
  await keep(saved, first);
  expect(await keep(saved, second)).toEqual([name, label]);
  await keep(saved, first);
  expect(await keep(saved, second)).toEqual([name, label]);
  expect(await Promise.all((await saved.list()).map(({ name }) => saved.forLaunching(name)))).toEqual([
    first,
    second,
  ]);
  expect(callsTarget(first)).not.toBe(callsTarget(second));
  expect(serverIdentity(first)).not.toBe(serverIdentity(second));
});

test('consent differs by a key, an inherited address and the home folder, but not by the terminal', () => {
  const spec = stdio('npx pay', { env: { PAY_TOKEN: 'canary-test' } });
  const identity = serverIdentity(spec, {});
  expect(serverIdentity(spec, { SHLVL: '3' })).toBe(identity);
  expect(serverIdentity(spec, { DATABASE_URL: 'postgres://live' })).not.toBe(identity);
  expect(serverIdentity({ ...spec, env: { PAY_TOKEN: 'canary-live' } }, {})).not.toBe(identity);
  vi.stubEnv('WEIGHBRIDGE_HOME', scratchFolder());
  expect(serverIdentity(spec, {})).not.toBe(identity);
});

test('a typed name overwrites nothing, and an edit only its own server', async () => {
  const saved = new SavedServers(keyring());
  await keep(saved, stdio('npx a'), 'db');
  expect(await keep(saved, stdio('npx b'), 'db')).toEqual(['db (2)', 'db (2)']);
  expect(await keep(saved, stdio('npx c'), 'db', 'db')).toEqual(['db', 'db']);
  expect((await saved.list()).map(({ spec }) => spec.command[1])).toEqual(['c', 'b']);
});

test('version 1 stays whole through a save, and a server saved under its launcher is found again', async () => {
  copyFileSync(fixture('formats/servers-v1.json'), path);
  const before = JSON.parse(readFileSync(path, 'utf8')).servers;
  const saved = new SavedServers(keyring());
  await saved.save('tsx', stdio('npx tsx a.ts'));
  expect(await keep(saved, stdio('npx tsx a.ts'))).toEqual(['tsx', 'tsx']);
  const { version, servers } = JSON.parse(readFileSync(path, 'utf8'));
  expect([version, servers.slice(0, -1)]).toEqual([2, before]);
});

test("version 2 opens, and a replay gets only its own command's variables", () => {
  copyFileSync(fixture('formats/servers-v2.json'), path);
  expect(savedLabel('notes (2)')).toBe('notes');
  const replayed = (flag) =>
    originalServer({
      label: 'notes',
      transport: 'stdio',
      command: ['npx', 'notes', flag],
      env_names: ['NOTES_BOOK'],
    });
  expect(replayed('--live').env).toEqual({ NOTES_BOOK: 'real' });
  expect(() => replayed('--other')).toThrow('NOTES_BOOK');
});
