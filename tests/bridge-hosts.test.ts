import { once } from 'node:events';
import { readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withSession } from '../electron/sessions/open-session';
import { call, INITIALIZE, JSON_BODY, result, serveSessions, serving } from './support/bridge';
import { scratchCli, scratchFolder } from './support/cli';
import { serveEverything, serveMcp } from './support/http-server';
import { CLI, ROOT } from './support/paths';

async function sdkHost(args, variables, options) {
  const { env, home, userHome } = scratchCli();
  const client = new Client({ name: 'sdk-host', version: '1' }, options);
  onTestFinished(() => client.close());
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'run', ...args],
    env: { ...env, ...variables },
    cwd: userHome,
  });
  return { client, transport, home, project: realpathSync(userHome) };
}

function reportsIn(home) {
  const folder = join(home, 'sessions');
  const files = readdirSync(folder).filter((name) => name.endsWith('.wbrec'));
  return Promise.all(files.map((name) => withSession(join(folder, name), (session) => session.report())));
}

test('the SDK’s stdio client reaches a modern server, with the URL and token in variables', async () => {
  const { url } = await serving(serveMcp({ token: 'open-sesame' }));
  const { client, transport, home, project } = await sdkHost(
    ['--label', 'remote', '--url-env', 'THE_URL', '--bearer-env', 'THE_TOKEN'],
    { THE_URL: url, THE_TOKEN: 'open-sesame' },
    { versionNegotiation: { mode: { pin: '2026-07-28' } } },
  );
  await client.connect(transport);
  expect((await client.listTools()).tools).toMatchObject([{ name: 'repeat' }]);
  const { content } = await client.callTool({ name: 'repeat', arguments: { text: 'é', times: 3 } });
  expect(content).toEqual([{ type: 'text', text: 'ééé' }]);
  await client.close();
  expect((await reportsIn(home)).find(({ delivered }) => delivered.n === 1)).toMatchObject({
    header: { label: 'remote', origin: 'run', transport: 'http', url, cwd: project },
    client: { name: 'sdk-host' },
    era: 'modern',
    state: 'ended',
    warnings: [],
  });
});

test('the SDK’s stdio client answers a legacy server’s request in the middle of a call', async () => {
  const { url } = await serving(serveEverything('streamableHttp', scratchFolder()));
  const { client, transport, home } = await sdkHost(['--url', url], {}, { capabilities: { sampling: {} } });
  client.setRequestHandler('sampling/createMessage', () => ({
    role: 'assistant',
    model: 'none',
    content: { type: 'text', text: 'from the host' },
  }));
  await client.connect(transport);
  const reply = await client.callTool({ name: 'trigger-sampling-request', arguments: { prompt: 'Hello' } });
  expect(JSON.stringify(reply)).toContain('from the host');
  await client.close();
  expect(await reportsIn(home)).toMatchObject([{ era: 'legacy', state: 'ended', delivered: { n: 1 } }]);
});

test('a signal ends the session and seals the recording, with a call under way', async () => {
  const { url, seen } = await serveSessions(() => {});
  const { run, home } = scratchCli();
  const headers = ['--header', 'X-A: 1', '--header-env', 'X-B=SET', '--header-env', 'X-C=UNSET'];
  const child = run(['run', '--url', url, ...headers], {
    env: { SET: '2', WEIGHBRIDGE_TOKEN: 'not-for-hosts' },
  });
  child.stdin.write(`${INITIALIZE}\n${call(1)}\n`);
  await once(child.stdout, 'data');
  await vi.waitFor(() => expect(seen).toHaveLength(2), 10_000);
  child.kill('SIGTERM');
  expect(await child).toMatchObject({ exitCode: 143, stderr: expect.stringContaining('X-C is not set') });
  expect(seen[2]).toMatchObject({ what: 'DELETE', headers: { 'x-a': '1', 'x-b': '2' } });
  expect(Object.keys(seen[2].headers).filter((name) => /x-c|authorization/.test(name))).toEqual([]);
  const [name] = readdirSync(join(home, 'sessions'));
  expect(readFileSync(join(home, 'sessions', name), 'utf8')).toMatch(/"type":"seal".*\n$/);
});

test('traffic flows when nothing can be recorded, and EOF exits with 0', async () => {
  const { url } = await serveSessions((_, response) => response.writeHead(200, JSON_BODY).end(result(1)));
  const { run, home } = scratchCli();
  writeFileSync(home, 'a file, where the folder should be');
  const { exitCode, stdout, stderr } = await run(['run', '--url', url], {
    input: `${INITIALIZE}\r\n${call(1)}`,
  });
  expect([exitCode, stdout.split('\n').slice(1)]).toEqual([0, [result(1)]]);
  expect(stderr).toMatch(/record/i);
});

test('the bundle that starts a stdio server holds no HTTP', () => {
  const bundles = readdirSync(join(ROOT, 'dist')).filter((name) => name.endsWith('.cjs'));
  const code = bundles.map((name) => readFileSync(join(ROOT, 'dist', name), 'utf8')).join();
  expect(['--url-env', 'mcp-session-id', 'node:https'].filter((word) => code.includes(word))).toEqual([
    '--url-env',
  ]);
});
