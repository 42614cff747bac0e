import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../tests/support/cli';
import { layoutOf } from './entry-layout';
import { findHostConfigs, readHostConfig } from './find-servers';

function homeWith(files) {
  const home = realpathSync(scratchFolder());
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, file)), { recursive: true });
    const isBytes = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(home, file), isBytes ? content : JSON.stringify(content));
  }
  return home;
}

function read(file, content, others = {}) {
  const home = homeWith({ [file]: content, ...others });
  return readHostConfig(join(home, file), { platform: 'linux', home, env: {} });
}

const launches = (spec) => ({ error: null, servers: [{ name: 'notes', problem: null, held: null, spec }] });

test.each(['.mcp.json', '.cursor/mcp.json', '.gemini/settings.json', 'other.json'])(
  "in %s, a variable of the entry's own env is left for the server",
  (file) => {
    const notes = { command: 'bridge', args: ['--header', 'Authorization:${AUTH}'], env: { AUTH: 'x' } };
    expect(read(file, { mcpServers: { notes } })).toMatchObject(
      launches({ command: ['bridge', ...notes.args], env: notes.env }),
    );
  },
);

test('a variable that the env only passes on must still be set', () => {
  const notes = { command: 'bridge', args: ['${AUTH}'], env: { AUTH: '${AUTH}' } };
  expect(read('.mcp.json', { mcpServers: { notes } }).servers[0].problem).toContain('variable AUTH');
});

test.each([
  ['.mcp.json', { notes: { command: 'npx', args: ['notes'], env: { A: '1' } } }],
  ['servers.json', { notes: { command: 'npx', args: ['notes'], env: { A: '1' } } }],
  [
    'opencode.json',
    { mcp: { notes: { type: 'local', command: ['npx', 'notes'], environment: { A: '1' } } } },
  ],
  ['config.toml', '# Mine\r[mcp_servers.notes]\rcommand = "npx"\rargs = ["notes"]\renv = { A = "1" }\r'],
])('reads the server in %s', (file, content) => {
  expect(read(file, content)).toMatchObject(launches({ command: ['npx', 'notes'], env: { A: '1' } }));
});

test('TOML whose lines end in CR alone is not edited, for that reason', () => {
  expect(() => layoutOf('[a]\rcommand = "npx"\r', 'toml', ['a'])).toThrow('CR alone');
});

test('another setting with a command or a URL is no server', () => {
  expect(read('.claude.json', { statusLine: { command: 'date' } }).servers).toEqual([]);
  expect(read('package.json', { name: 'a', repository: { url: 'https://example.com' } }).servers).toEqual([]);
});

test.each([
  ['COPILOT_HOME', 'moved/mcp-config.json', 'copilot-cli'],
  ['GEMINI_CLI_HOME', 'moved/.gemini/settings.json', 'gemini-cli'],
])('%s moves its config', (variable, file, hostId) => {
  const home = homeWith({ [file]: { mcpServers: { notes: { command: 'npx' } } } });
  const find = (env) => findHostConfigs({ platform: 'linux', home, cwd: home, env });
  expect(find({})).toEqual([]);
  expect(find({ [variable]: join(home, 'moved') })).toMatchObject([{ hostId, servers: [{ name: 'notes' }] }]);
});

test("an envFile's lines may end in CR alone, and Windows-1252 is refused by name", () => {
  const config = { servers: { notes: { command: 'npx', envFile: '.env' } } };
  const withEnv = (content) => read('.vscode/mcp.json', config, { '.env': content }).servers[0];
  expect(withEnv('ONE=1\rTWO=2\r').spec.env).toEqual({ ONE: '1', TWO: '2' });
  expect(withEnv(Buffer.from('NAME=José', 'latin1')).problem).toContain('Windows-1252');
  const bytes = Buffer.from('{"mcpServers":{"notes":{"command":"npx","args":["José"]}}}', 'latin1');
  expect(read('.mcp.json', bytes)).toMatchObject({
    servers: [],
    error: expect.stringContaining('Windows-1252'),
  });
});
