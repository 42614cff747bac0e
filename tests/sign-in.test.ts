import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { signIn } from '../electron/sign-in/sign-in';
import { protectedServer } from '../electron/sign-in/sign-in.test-support';
import { readSignIn, writeSignIn } from '../electron/sign-in/token-store';
import { BROWSER_SCRIPT, followAuthorization } from './support/authorization-server.mjs';
import { scratchCli } from './support/cli';
import { serveHttp } from './support/http-server';
import { filesUnder } from './support/planted-secrets';

const SLOW = { timeout: 120_000 };
const CLIENT_SECRET = 'mockclientcanary';
const HOST_INPUT = [
  {
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'host', version: '1' } },
  },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/call', params: { name: 'whoami', arguments: {} } },
  {
    id: 3,
    method: 'tools/call',
    params: { name: 'repeat', arguments: { text: 'password=unmasked1', times: 1 } },
  },
]
  .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  .join('');

/** A command line whose home folder this process uses too. */
function sharedCli() {
  const cli = scratchCli();
  vi.stubEnv('WEIGHBRIDGE_HOME', cli.home);
  onTestFinished(() => void vi.unstubAllEnvs());
  return cli;
}

test.skipIf(process.platform === 'win32')('no secret of a sign-in gets out', SLOW, async () => {
  const { run, userHome } = sharedCli();
  const mock = await protectedServer({ clients: { mine: CLIENT_SECRET } });
  const url = ['--url', mock.url];
  const env = { WEIGHBRIDGE_CLIENT_SECRET: CLIENT_SECRET, WEIGHBRIDGE_TOKEN: mock.mintToken() };
  const browser = join(userHome, 'my browser');
  const script = `#!/bin/sh\nenv > "$HOME/browser-env"\nexec "${process.execPath}" "${BROWSER_SCRIPT}" "$@"\n`;
  writeFileSync(browser, script, { mode: 0o755 });
  let output = '';
  async function shown(args, options = {}) {
    const { all, exitCode } = await run(args, { ...options, all: true });
    expect(exitCode, all).toBe(0);
    output += all;
    return all;
  }

  const login = await shown(['login', ...url, '--client-id', 'mine'], { env: { ...env, BROWSER: browser } });
  expect(login).toContain(`${mock.issuer}/authorize?`);
  expect(login).toMatch(/Signed in to .*"read"/);

  // A host's entry uses the sign-in, whatever its environment holds, and gets the reply as it was sent.
  mock.expireAccessTokens();
  env.WEIGHBRIDGE_TOKEN = mock.mintToken();
  const bridged = await run(['run', '--no-redact', ...url], { env, input: HOST_INPUT });
  output += bridged.stderr;
  expect(bridged.stdout).toContain(`You hold ${readSignIn(mock.url).tokens.access_token} today`);
  await shown(['export', 'last', '--out', join(userHome, 'export.jsonl')]);
  expect(readFileSync(join(userHome, 'export.jsonl'), 'utf8')).toMatch(/You hold \*+ today/);
  expect(readFileSync(join(userHome, 'export.jsonl'), 'utf8')).toContain('password=unmasked1');

  await shown(['probe', ...url, '--call', 'whoami={}'], { env });
  expect(mock.asked('mcp').at(-1).headers.authorization).toBe(`Bearer ${env.WEIGHBRIDGE_TOKEN}`);
  const child = ['run', '--no-redact', '--', process.execPath, '-p', 'JSON.stringify(process.env)'];
  expect(await shown(child, { env, input: '' })).toContain('WEIGHBRIDGE_HOME');
  expect(await shown(['logout', ...url])).toContain('deleted and revoked');

  const stored = filesUnder(userHome).map((path) => readFileSync(path, 'latin1'));
  const secrets = [...mock.secrets, CLIENT_SECRET, btoa(`mine:${CLIENT_SECRET}`)];
  expect(secrets.filter((secret) => [output, ...stored].some((text) => text.includes(secret)))).toEqual([]);
  // The MCP server gets access tokens and nothing else, and the authorization server gets one only to revoke it.
  const bearers = mock.asked('mcp').map(({ headers }) => headers.authorization?.replace('Bearer ', ''));
  const seen = (steps) => JSON.stringify(steps.flatMap((step) => mock.asked(step)));
  for (const secret of secrets) {
    const others = bearers.includes(secret) ? ['issuer-metadata', 'authorize', 'token', 'refresh'] : ['mcp'];
    expect(seen([...others, 'resource-metadata'])).not.toContain(secret);
  }
  expect(new Set(bearers.filter(Boolean)).size).toBe(3);
});

test('Weigh and a census name login, never send the token for CI, and then use a sign-in', SLOW, async () => {
  const { run, userHome } = sharedCli();
  const mock = await protectedServer();
  const config = join(userHome, 'mcp.json');
  writeFileSync(config, JSON.stringify({ mcpServers: { remote: { url: mock.url } } }));
  const options = { env: { WEIGHBRIDGE_TOKEN: mock.mintToken() } };
  const weigh = () => run(['overview', '--weigh', '--config', config], options);
  const census = await run(['census', '--catalogue', config, '--out', join(userHome, 'census')], options);
  expect(census.stdout).toMatch(/needs credentials +1/);
  for (const { stderr } of [census, await weigh()])
    expect(stderr).toContain(`\n  To sign in, run: weighbridge login --url ${mock.url}\n`);
  expect(mock.log.filter(({ headers }) => headers.authorization)).toEqual([]);

  await signIn(new URL(mock.url), { openBrowser: (url) => void followAuthorization(url), onStep() {} });
  const { stdout } = await weigh();
  expect(stdout).toMatch(/\d B declared/);
  expect(stdout).toContain('to see its calls, run: weighbridge hosts wrap remote');
});

test('processes wait for a refresh, outlive its killed holder, and then refresh once', SLOW, async () => {
  const { run } = sharedCli();
  const mock = await protectedServer();
  await mock.login();
  mock.expireAccessTokens();
  const stored = readSignIn(mock.url);

  // The first process takes the lock, and hangs at a token endpoint that never answers.
  let isHeld = false;
  const silent = await serveHttp(() => (isHeld = true));
  onTestFinished(silent.close);
  await writeSignIn(new URL(mock.url), {
    ...stored,
    metadata: { ...stored.metadata, token_endpoint: silent.url },
  });
  const holder = run(['run', '--url', mock.url], { input: HOST_INPUT });
  onTestFinished(() => void holder.kill('SIGKILL'));
  await vi.waitUntil(() => isHeld, SLOW);
  await writeSignIn(new URL(mock.url), stored);

  const refusals = () => mock.asked('mcp').filter(({ status }) => status === 401).length;
  const before = refusals();
  const waiting = [1, 2].map(() => run(['run', '--url', mock.url], { input: HOST_INPUT }));
  await vi.waitUntil(() => refusals() >= before + 2, SLOW);
  expect(mock.asked('refresh')).toEqual([]);
  holder.kill('SIGKILL');

  const replies = await Promise.all(waiting);
  const { access_token } = readSignIn(mock.url).tokens;
  for (const { stdout } of replies) expect(stdout).toContain(`You hold ${access_token} today`);
  expect(mock.asked('refresh').map(({ status }) => status)).toEqual([200]);
});
