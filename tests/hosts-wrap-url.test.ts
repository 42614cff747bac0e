import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { entriesOfHosts } from '../electron/census/host-entries';
import { reachServer } from '../electron/client/reach-server';
import { homeFolder } from '../electron/files/paths';
import { applyWatch } from '../electron/hosts/apply-watch';
import { NETWORK_VARIABLES } from '../shared/servers/server-url';
import { parseConfig } from '../electron/hosts/config-document';
import { unwrapUrlEntry } from '../electron/hosts/edit-url-entry';
import { findHostConfigs, readHostConfig, readOriginals } from '../electron/hosts/find-servers';
import { installLauncher, launcherPath, launcherProblem } from '../electron/hosts/launcher';
import { planWatch } from '../electron/hosts/plan-watch';
import { signIn } from '../electron/sign-in/sign-in';
import { defaultLabel } from '../shared/servers/label';
import { followAuthorization, serveProtectedMcp } from './support/authorization-server.mjs';
import { scratchFolder } from './support/cli';
import { fixture } from './support/paths';

const URL = 'https://mcp.example.com/mcp';
const SECRET = 'plain-and-private';

let home;
beforeEach(() => {
  home = scratchFolder();
  const unset = [...NETWORK_VARIABLES, 'XDG_CONFIG_HOME', 'CLAUDE_CONFIG_DIR', 'CODEX_HOME'];
  for (const name of unset) vi.stubEnv(name, undefined);
  vi.stubEnv('HOME', home);
  vi.stubEnv('WEIGHBRIDGE_HOME', join(home, '.weighbridge'));
  vi.stubEnv('KEY', 'from-the-environment');
});
afterEach(() => vi.unstubAllEnvs());

function write(name, content) {
  const path = join(home, name);
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  return path;
}
const read = (path) => fs.readFileSync(path, 'utf8');
const values = (path) =>
  structuredClone(parseConfig(read(path), path.endsWith('.toml') ? 'toml' : 'json', path));
const entryIn = (path) => readHostConfig(path).servers.find(({ name }) => name === 'a');
const record = () => join(homeFolder(), 'wrapped.json');

async function setWatched(path, watch, reach = async () => ({ ok: true })) {
  const plan = await planWatch([readHostConfig(path)], watch, reach);
  await applyWatch(plan);
  return plan;
}

const mcpServers = (a) => ({ mcpServers: { a } });
const headers = { 'X-Key': SECRET };

const WRITTEN = [
  [
    'Claude Code',
    '.claude.json',
    mcpServers({
      type: 'http',
      url: URL,
      headers: { ...headers, Authorization: 'Bearer ${KEY}' },
      oauth: { clientId: 'c' },
    }),
  ],
  ['the old transport', '.claude.json', mcpServers({ url: URL, type: 'sse' })],
  ['a key in the URL', '.cursor/mcp.json', mcpServers({ url: `${URL}?key=${SECRET}`, env: { A: 'b' } })],
  ['Gemini CLI', '.gemini/settings.json', mcpServers({ headers, timeout: 5, url: URL })],
  ['Windsurf', '.codeium/windsurf/mcp_config.json', mcpServers({ serverUrl: URL, headers })],
  ['Cline, untyped', '.cline/data/settings/cline_mcp_settings.json', mcpServers({ url: URL })],
  [
    'Cline, nested',
    '.cline/data/settings/cline_mcp_settings.json',
    mcpServers({ transport: { type: 'streamableHttp', url: URL, headers } }),
  ],
  [
    'opencode',
    '.config/opencode/opencode.json',
    {
      mcp: {
        a: {
          type: 'remote',
          url: URL,
          headers: { A: '{env:KEY}' },
          oauth: { clientId: 'c', clientSecret: SECRET },
        },
      },
    },
  ],
  [
    'comments and CRLF',
    '.config/Code/User/mcp.json',
    `{"servers": {"a": { // é\r\n\t"headers": { /* one */ "X-Key": "${SECRET}", // two\r\n\t},\r\n\t"url" : "${URL}", // three\r\n\t"type":"http",},},}`,
  ],
  [
    'TOML tables',
    '.codex/config.toml',
    `[mcp_servers.a]\nurl = '${URL}' # one\nbearer_token_env_var = "KEY"\noauth_resource = "r"\nenv_http_headers = { B = "KEY" }\n\n[ mcp_servers.a.http_headers ] # two\nX-Key = '${SECRET}'\n\n[mcp_servers.a.oauth]\nclient_id = "c"\n\n[other]\nb = 1\n`,
  ],
  [
    'TOML inline',
    '.codex/config.toml',
    `[mcp_servers]\na = { http_headers.X-Key = "${SECRET}", url = "${URL}", enabled = true }`,
  ],
  [
    'TOML dotted',
    '.codex/config.toml',
    `mcp_servers.a.http_headers = { X-Key = "${SECRET}" }\r\nmcp_servers.a.url = "${URL}"`,
  ],
];

describe.each(WRITTEN)('%s', (_title, name, content) => {
  test('is the same server when wrapped, shows no secret, and comes back byte for byte', async () => {
    const path = write(name, content);
    const [text, bare, census] = [read(path), entryIn(path), entriesOfHosts([readHostConfig(path)])];
    const plans = [await setWatched(path, true)];
    const { raw, ...wrapped } = entryIn(path);
    expect({ ...wrapped, raw: null }).toEqual({ ...bare, watched: true });
    expect(entriesOfHosts([readHostConfig(path)])).toEqual(census);
    expect(raw.command).toBe(launcherPath());
    const kept = read(record());
    expect(read(path)).not.toContain('from-the-environment');
    plans.push(await setWatched(path, false));
    expect(read(path)).toBe(text);
    expect(JSON.stringify([raw, kept, plans.map(({ files }) => files[0].changes)])).not.toContain(SECRET);
    expect(readOriginals(path)).toEqual([]);
  });

  test('gets its values back without the record', async () => {
    const path = write(name, content);
    const before = values(path);
    await setWatched(path, true);
    fs.rmSync(record());
    await setWatched(path, false);
    expect(values(path)).toEqual(before);
  });
});

test('a key that was changed while watched stays changed, among the old bytes', async () => {
  const [, name, text] = WRITTEN.find(([title]) => title === 'comments and CRLF');
  const path = write(name, text);
  await setWatched(path, true);
  write(name, `// New\n${read(path).replace(SECRET, 'another')}`);
  await setWatched(path, false);
  expect(read(path)).toBe(`// New\n${text.replace(SECRET, 'another')}`);
});

test('an entry that was rewritten while watched keeps the edits and its own key for the URL', async () => {
  const path = write('.gemini/settings.json', mcpServers({ httpUrl: URL, headers }));
  await setWatched(path, true);
  const { a } = values(path).mcpServers;
  write(
    '.gemini/settings.json',
    mcpServers({ trust: true, ...a, args: a.args.map((word) => word.replace('.com', '.org')) }),
  );
  await setWatched(path, false);
  expect(values(path)).toEqual(mcpServers({ trust: true, httpUrl: 'https://mcp.example.org/mcp', headers }));
});

test('version 2 of the record gives an entry its bytes back', () => {
  write('.weighbridge/wrapped.json', read(fixture('formats/wrapped-v2.json')));
  const [original] = readOriginals('/home/you/.claude.json');
  const around = (middle) => `{ "mcpServers": { "tracker": { "type": "${middle}": "k" } } } }`;
  const place = { syntax: 'json', entry: original.entry, host: { variables: [] } };
  expect(unwrapUrlEntry(around(original.after), place, original).text).toBe(around(original.before));
});

test('a host with a bare environment is told to pass on the proxy and the certificates', async () => {
  vi.stubEnv('HTTPS_PROXY', 'http://proxy.example.com:3128');
  const wrapped = async (name, content) => {
    const path = write(name, content);
    const { notes } = await setWatched(path, true);
    return { notes, ...Object.values(values(path))[0].a };
  };
  const entry = mcpServers({ url: URL });
  expect((await wrapped('.cursor/mcp.json', entry)).env).toEqual({ HTTPS_PROXY: '${env:HTTPS_PROXY}' });
  expect((await wrapped('.gemini/settings.json', entry)).env).toEqual({ HTTPS_PROXY: '${HTTPS_PROXY:-}' });
  expect((await wrapped('.lmstudio/mcp.json', entry)).env).toEqual({ HTTPS_PROXY: process.env.HTTPS_PROXY });
  expect(
    (await wrapped('.codex/config.toml', `[mcp_servers.a]\nurl = "${URL}"\nbearer_token_env_var = "KEY"`))
      .env_vars,
  ).toEqual(expect.arrayContaining(['KEY', 'HTTPS_PROXY', 'ALL_PROXY', 'SSL_CERT_FILE']));
  vi.stubEnv('HTTPS_PROXY', 'http://me:secret@proxy.example.com:3128');
  expect(await wrapped('.lmstudio/mcp.json', entry)).toEqual({
    url: URL,
    notes: [expect.stringContaining('the password in it')],
  });
});

test.each([
  ['headersHelper', { '.claude.json': mcpServers({ type: 'http', url: URL, headersHelper: 'mint' }) }],
  [
    'authProviderType',
    { '.gemini/settings.json': mcpServers({ url: URL, authProviderType: 'google_credentials' }) },
  ],
  ['only stdio and HTTP', { '.claude.json': mcpServers({ type: 'ws', url: 'wss://mcp.example.com' }) }],
  ['Not approved', { 'shop/.mcp.json': mcpServers({ type: 'http', url: URL, headers: { A: '${KEY}' } }) }],
  [
    'allowedMcpServers',
    {
      '.claude.json': mcpServers({ type: 'http', url: URL }),
      '.claude/settings.json': { allowedMcpServers: [{ serverUrl: URL }] },
    },
  ],
  [
    'merges',
    {
      '.config/opencode/opencode.json': { mcp: { a: { type: 'remote', url: URL } } },
      '.config/opencode/config.json': { mcp: { a: { url: URL } } },
    },
  ],
])('an entry is neither contacted nor wrapped: %s', async (reason, files) => {
  for (const [name, content] of Object.entries(files)) write(name, content);
  const reach = vi.fn();
  const plan = await planWatch(findHostConfigs({ cwd: join(home, 'shop') }), true, reach);
  expect([plan.files, plan.notes[0], reach.mock.calls]).toEqual([[], expect.stringContaining(reason), []]);
});

test('an entry with a variable that only its host knows is wrapped unchecked', async () => {
  const path = write('.config/Code/User/mcp.json', {
    servers: { a: { url: URL, headers: { Authorization: 'Bearer ${input:key}' } } },
  });
  const { notes } = await setWatched(path, true, () => expect.unreachable());
  expect(notes).toEqual([expect.stringContaining('wrapped unchecked')]);
  expect(values(path).servers.a.env).toEqual({ WEIGHBRIDGE_HEADER_1: 'Bearer ${input:key}' });
});

test('a server is wrapped once it is signed in to, and not while it refuses or is down', async () => {
  const mock = await serveProtectedMcp({ clients: { mine: null } });
  onTestFinished(() => mock.close());
  const entry = { type: 'http', url: mock.url, oauth: { clientId: 'mine' } };
  const path = write('.claude.json', mcpServers(entry));
  expect(await setWatched(path, true, reachServer)).toMatchObject({
    files: [],
    notes: [expect.stringContaining(`weighbridge login --url ${mock.url} --client-id mine`)],
    signIns: [{ entry: entryIn(path).id, clientId: 'mine' }],
  });
  expect(mock.asked('authorize')).toEqual([]);

  await signIn(mock.url, {
    clientId: 'mine',
    openBrowser: followAuthorization,
    onStep() {},
  });
  expect(await setWatched(path, true, reachServer)).toMatchObject({ files: [{}], notes: [] });
  const { command, args } = entryIn(path).raw;
  expect(defaultLabel({ kind: 'stdio', command: [command, ...args], env: {} })).toBe(
    mock.url.slice('http://'.length),
  );

  const refused = { files: [], signIns: [], notes: [expect.stringContaining('cannot reach it')] };
  write('.claude.json', mcpServers({ ...entry, headers: { Authorization: 'Bearer wrong' } }));
  expect(await setWatched(path, true, reachServer)).toMatchObject(refused);
  await mock.close();
  write('.claude.json', mcpServers(entry));
  expect(await setWatched(path, true, reachServer)).toMatchObject(refused);
});

test.skipIf(process.platform === 'win32')('after a move, the launcher says why it cannot start', async () => {
  const path = write('.claude.json', mcpServers({ type: 'http', url: URL }));
  await setWatched(path, true);
  await installLauncher({ runtime: process.execPath, cli: join(home, 'gone.cjs'), home: homeFolder() });
  const { command, args } = entryIn(path).raw;
  expect(await execa(command, args, { reject: false })).toMatchObject({
    exitCode: 1,
    stdout: '',
    stderr: expect.stringMatching(/^weighbridge: .*remote server cannot be reached.*hosts repair$/),
  });
  expect(launcherProblem([readHostConfig(path)])).toContain('remote ones cannot start');
});
