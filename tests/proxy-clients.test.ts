import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { recordingPath } from '../electron/files/paths';
import { startHttpProxy } from '../electron/proxy/http/http-proxy';
import { MAX_OPEN_SESSIONS } from '../electron/proxy/http/proxy-sessions';
import { withSession } from '../electron/sessions/open-session';
import { scratchCli } from './support/cli';
import { serveHttp } from './support/http-server';
import { fixture } from './support/paths';

const REPLY = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  result: { content: [{ type: 'text', text: 'a'.repeat(900) }] },
});
const message = (method, params) => JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
const initialize = (name) => message('initialize', { protocolVersion: '2025-11-25', clientInfo: { name } });
const call = (name?) =>
  message('tools/call', {
    name: 't',
    _meta: name && {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientInfo': { name },
    },
  });

/** Each request has a connection of its own, which therefore tells nothing. */
async function send(url, body?, headers = {}, method = body ? 'POST' : 'GET') {
  const [reply] = await once(request(url, { method, headers, agent: false }).end(body), 'response');
  return { status: reply.statusCode, headers: reply.headers, body: await text(reply) };
}

async function proxied(answer = (_body, response) => void response.end(REPLY), upstream?) {
  const server = await serveHttp(async (request, response) => answer(await text(request), response, request));
  const said: string[] = [];
  const proxy = await startHttpProxy({
    upstream: upstream?.(server) ?? server.url,
    port: 0,
    onNote: (note) => said.push(note),
  });
  onTestFinished(async () => {
    await proxy.stop();
    await server.close();
  });
  const read = async (use) => {
    await proxy.stop();
    return Promise.all(proxy.sessions.map((id) => withSession(recordingPath(id), use)));
  };
  const credits = () => read((session) => [session.report().client?.name, session.calls().length]);
  return { url: proxy.localUrl, proxy, server, said, read, credits };
}

describe('a session for each client', () => {
  test('modern hosts are credited by name, in Overview too', async () => {
    const cli = scratchCli();
    vi.stubEnv('WEIGHBRIDGE_HOME', cli.home);
    onTestFinished(() => void vi.unstubAllEnvs());
    const { url, credits } = await proxied();
    for (const name of ['claude-code', 'codex-mcp-client', 'claude-code']) await send(url, call(name));
    expect(await credits()).toEqual([
      ['claude-code', 2],
      ['codex-mcp-client', 1],
    ]);
    const { hosts } = JSON.parse((await cli.run(['overview', '--json'])).stdout);
    expect(
      Object.fromEntries(hosts.map(({ host, servers }) => [host, servers.map(({ calls }) => calls)])),
    ).toEqual({ 'Claude Code': [2], Codex: [1] });
  });

  test('legacy ones by session id, and a goodbye seals one session alone', async () => {
    let count = 0;
    const { url, proxy, credits } = await proxied((body, response) =>
      response
        .writeHead(200, body.includes('initialize') ? { 'mcp-session-id': `session-${++count}` } : {})
        .end(body && REPLY),
    );
    const as = (number) => ({ 'mcp-session-id': `session-${number}` });
    for (const name of ['a', 'b', 'a']) await send(url, initialize(name));
    for (const number of [1, 2, 1, 3]) await send(url, call(), as(number));
    await send(url, undefined, as(2), 'DELETE');
    await send(url, undefined, as(2));
    const states = () =>
      Promise.all(proxy.sessions.map((id) => withSession(recordingPath(id), ({ state }) => state)));
    await expect.poll(states, { timeout: 20_000 }).toEqual(['live', 'ended', 'live']);
    expect(await credits()).toEqual([
      ['a', 2],
      ['b', 1],
      ['a', 1],
    ]);
  });

  test('without session ids by User-Agent, and to nobody where that does not tell', async () => {
    const { url, credits } = await proxied();
    for (const name of ['a', 'b']) await send(url, initialize(name), { 'user-agent': name });
    for (const agent of ['a', 'b', 'a']) await send(url, call(), { 'user-agent': agent });
    await send(url, initialize('c'), { 'user-agent': 'a' });
    await send(url, call(), { 'user-agent': 'a' });
    expect(await credits()).toEqual([
      ['a', 2],
      ['b', 1],
      ['c', 0],
      [undefined, 1],
    ]);
  });

  test('a crowd shares one session, and a client that gave way comes back under its name', async () => {
    const { url, said, credits } = await proxied();
    await send(url, initialize('early'));
    for (let index = 1; index < 60; index++)
      await send(url, call(`host-${index}`), { 'user-agent': 'crowd' });
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 61_000 });
    onTestFinished(() => void vi.useRealTimers());
    await send(url, call('late'), { 'user-agent': 'crowd' });
    await send(url, call());
    expect((await credits()).slice(MAX_OPEN_SESSIONS)).toEqual([
      [undefined, 60 - MAX_OPEN_SESSIONS],
      ['late', 1],
      ['early', 1],
    ]);
    expect(said).toEqual([expect.stringContaining('credited to no host')]);
  });

  test('one client’s token is masked in a later client’s session', async () => {
    const { url, read } = await proxied((_body, response) =>
      response.end(REPLY.replace('aaa', ' plantedtoken ')),
    );
    await send(url, call('a'), { authorization: 'Bearer plantedtoken' });
    await send(url, call('b'));
    expect(await read(({ path }) => readFileSync(path, 'utf8').includes('planted'))).toEqual([false, false]);
  });

  test('a proxy to which no client spoke leaves no session', async () => {
    const { url, proxy } = await proxied((_body, response) => response.end('Welcome'));
    await send(url);
    await proxy.stop();
    expect(proxy.sessions.map((id) => existsSync(recordingPath(id)))).toEqual([false]);
  });
});

test('a host that would sign in is told what to do, and its refusal passes unchanged', async () => {
  const challenge =
    'Bearer error_description="not plantedtoken", resource_metadata="https://example.com/meta", scope="tools"';
  const { url, said, read } = await proxied((_body, response) =>
    response.writeHead(401, { 'www-authenticate': challenge }).end('No'),
  );
  expect(await send(url, initialize('a'), { authorization: 'Bearer plantedtoken' })).toMatchObject({
    status: 401,
    headers: { 'www-authenticate': challenge },
    body: 'No',
  });
  await send(new URL('/.well-known/oauth-protected-resource', url));
  await send(url, initialize('a'));
  const advice = expect.stringMatching(/weighbridge login --url http.*weighbridge hosts wrap/);
  expect(said).toContainEqual(advice);
  expect(said.join()).not.toContain('planted');
  const logs = await read(({ fold }) => fold.log(100).lines.map(({ text }) => text));
  expect(logs).toEqual([
    expect.arrayContaining([
      advice,
      'GET /.well-known/oauth-protected-resource → 401 (Bearer scope="tools")',
    ]),
  ]);
  expect(logs.join()).not.toContain('planted');
});

test('the upstream is reached through HTTP_PROXY and HTTPS_PROXY', async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const behind =
    (scheme) =>
    ({ port }) => {
      for (const name of [`${scheme}_proxy`, `${scheme.toUpperCase()}_PROXY`])
        vi.stubEnv(name, `http://127.0.0.1:${port}`);
      return `${scheme}://depot.invalid/mcp`;
    };
  const plain = await proxied(
    (body, response, { url, headers }) => response.end(JSON.stringify({ url, headers, body })),
    behind('http'),
  );
  expect(JSON.parse((await send(plain.url, call(), { 'x-twice': ['1', '2'] })).body)).toMatchObject({
    url: 'http://depot.invalid/mcp',
    headers: { host: 'depot.invalid', 'x-twice': '1, 2' },
    body: call(),
  });
  const secure = await proxied(undefined, behind('https'));
  expect(await send(secure.url, call())).toMatchObject({
    status: 502,
    body: expect.stringContaining('HTTPS_PROXY'),
  });
});

describe('a frame’s exchange', () => {
  test('has its status, safe headers, times and sizes, and a failure without a frame is listed', async () => {
    const packed = gzipSync(REPLY);
    const { url, proxy, server } = await proxied((_body, response) => {
      response.writeHead(200, { 'content-encoding': 'gzip', 'set-cookie': 'a=planted' }).flushHeaders();
      setTimeout(() => response.end(packed), 5);
    });
    await send(`${url}?key=planted`, call(), { authorization: 'Bearer planted' });
    await server.close();
    await send(url);
    await proxy.stop();
    const { stdout } = await scratchCli().run(['frames', recordingPath(proxy.session), '--http', '--json']);
    const [asked, answered, failed] = JSON.parse(stdout);
    expect(stdout).not.toContain('planted');
    expect(asked.http).toEqual(answered.http);
    expect(answered).toMatchObject({
      bytes: REPLY.length,
      http: {
        ...{ method: 'POST', path: '/mcp?*', status: 200, failed: false },
        request: { bytes: call().length, withheld: ['authorization'] },
        response: { bytes: packed.length, headers: { 'content-encoding': 'gzip' }, withheld: ['set-cookie'] },
      },
    });
    expect(answered.http.end_ms).toBeGreaterThan(answered.http.head_ms);
    expect(failed).toMatchObject({
      row: null,
      http: { method: 'GET', status: 502, stand_in: true, failed: true, response: null },
    });
  });

  test('in a recording without sizes, those are unknown', async () => {
    const { stdout } = await scratchCli().run([
      'frames',
      fixture('formats/recording-v1-http.wbrec'),
      '--http',
    ]);
    expect(stdout).toMatch(
      /No frame.*\n +GET \/mcp → 401[^]*list_crates.*\n +POST \/mcp → 200\n +Head after: [\d.]+ ms.*Response body: unknown/,
    );
  });

  test('an acknowledgement of a notification is no frame', async () => {
    const { url, read } = await proxied((_body, response) => response.end('null'));
    await send(url, '{"jsonrpc":"2.0","method":"notifications/initialized"}');
    expect(await read((session) => session.report().frames)).toEqual([1]);
  });
});
