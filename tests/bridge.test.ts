import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { connect } from '../electron/client/connect';
import { recordingPath } from '../electron/files/paths';
import { signIn } from '../electron/sign-in/sign-in';
import { followAuthorization, serveProtectedMcp } from './support/authorization-server.mjs';
import {
  call,
  hostOf,
  INITIALIZE,
  JSON_BODY,
  result,
  serveSessions,
  serving,
  STREAM,
} from './support/bridge';
import { serveHttp } from './support/http-server';

const answer = ({ id }, response) => response.writeHead(200, JSON_BODY).end(result(JSON.stringify(id)));
const errorIn = (line) => JSON.parse(line).error;
const until = (condition) => vi.waitFor(condition, { timeout: 20_000, interval: 10 });
const whats = (seen) => seen.map(({ what }) => what).filter((what) => what !== 'GET');

test('carries any id and byte both ways, as one line, and records the body at its own size', async () => {
  const big = '9007199254740993';
  const pretty = `{\r\n "jsonrpc": "2.0",\n "id": ${big},\n "result": {"content": [], "n": 1.50, "s": "\\u00e9\\n"}\n}\n`;
  const { url, seen } = await serveSessions(({ id }, response) =>
    id === 'é'
      ? response
          .writeHead(200, STREAM)
          .end('data: not json\n\ndata: {"jsonrpc":"2.0",\ndata: "id":"é","result":{}}\n\n')
      : response.writeHead(200, JSON_BODY).end(pretty),
  );
  const host = hostOf(url);
  await host.open();
  const notUtf8 = Buffer.from(call(big, 'work', { text: '\xff' }), 'latin1');
  expect(await host.ask(notUtf8)).toBe(pretty.replace(/[\r\n]/g, ''));
  expect(seen.find(({ what }) => what === 'tools/call').body).toEqual(notUtf8);
  expect(await host.ask(call('"\\u00e9"'))).toBe('{"jsonrpc":"2.0","id":"é","result":{}}');
  const { unread, report } = await host.leave();
  expect(unread).toEqual([]);
  expect(report.delivered.max).toBe(pretty.length);
  expect(seen.at(-1)).toMatchObject({
    what: 'DELETE',
    session: 's-1',
    headers: { 'mcp-protocol-version': '2025-06-18' },
  });
});

test('calls overlap, a server’s request passes at once, and replies still come after EOF', async () => {
  let first;
  const ping = '{"jsonrpc":"2.0","id":1,"method":"ping"}';
  const { url } = await serveSessions((message, response) => {
    if (message.id === 2) return answer(message, response);
    if (message.method) return (first = response.writeHead(200, STREAM)).write(`data: ${ping}\n\n`);
    response.writeHead(202).end(() => first.end(`data: ${result(1)}\n\n`));
  });
  const host = hostOf(url);
  await host.open();
  expect(await host.ask(call(1))).toBe(ping);
  expect(await host.ask(call(2))).toBe(result(2));
  host.send('{"jsonrpc":"2.0","id":1,"result":{}}');
  const { unread, report } = await host.leave();
  expect(unread).toEqual([result(1)]);
  // The server answered the notification with `null`.
  expect(report).toMatchObject({ stray: { frames: 0 }, warnings: [] });
});

test('a batch gets a reply for each request, and one that was not asked for is taken apart', async () => {
  const { url } = await serveSessions((_, response) =>
    response.writeHead(200, JSON_BODY).end(`[${result(1)}]`),
  );
  const host = hostOf(url);
  await host.open();
  expect(await host.ask(call(1))).toBe(result(1));
  expect(await host.ask(`[${call(1)},${call('"1"')}]`)).toBe(`[${result(1)}]`);
  expect(JSON.parse(await host.next())).toMatchObject([{ jsonrpc: '2.0', id: '1', error: { code: -32603 } }]);
});

test('each failure is one error with the request’s id, nothing is repeated, and the bridge lives on', async () => {
  const own = '{"id":3, "jsonrpc":"2.0","error":{"code":-32602,"message":"No","data":9007199254740993}}';
  const noId = '{"jsonrpc":"2.0","id":null,"error":{"code":-32600,"message":"Bad"}}';
  const faults = {
    1: (response) => response.writeHead(500).end(),
    2: (response) => response.destroy(),
    3: (response) => response.writeHead(400, JSON_BODY).end(own),
    4: (response) => response.writeHead(200, JSON_BODY).end(noId),
    5: (response) => response.writeHead(403).end(),
    6: (response) => response.writeHead(200, JSON_BODY).end(`\uFEFF${result(6)}`),
  };
  const { url, seen, close } = await serveSessions(({ id }, response) => faults[id](response));
  const host = hostOf(url);
  await host.open();
  expect(JSON.parse(await host.ask(call(1)))).toMatchObject({
    jsonrpc: '2.0',
    id: 1,
    error: { message: expect.stringContaining('500') },
  });
  expect(errorIn(await host.ask(call(2))).message).toContain('without an answer');
  expect(await host.ask(call(3))).toBe(own);
  expect(await host.ask(call(4))).toBe(noId.replace('null', '4'));
  expect(errorIn(await host.ask(call(5))).message).toContain('403');
  expect(await host.ask(call(6))).toBe(result(6));
  expect(whats(seen).filter((what) => what === 'tools/call')).toHaveLength(6);
  await close();
  expect(await host.ask(call('18446744073709551617'))).toMatch(
    /^{"jsonrpc":"2.0","id":18446744073709551617,"error"/,
  );
  expect(await host.leave()).toMatchObject({ unread: [], report: { failure: null } });
});

test('a forgotten session is opened again once, silently, and each call counts once', async () => {
  const { url, seen, sessions } = await serveSessions((message, response) =>
    message.id === 'never' ? response.writeHead(404).end() : answer(message, response),
  );
  const host = hostOf(url);
  await host.open();
  await host.ask(call(1));
  sessions.clear();
  host.send(call(2), call(3));
  expect([await host.next(), await host.next()].sort()).toEqual([result(2), result(3)]);
  expect(
    seen.filter(({ what }) => what === 'initialize').map(({ body, session }) => [String(body), session]),
  ).toEqual([
    [INITIALIZE, undefined],
    [INITIALIZE, undefined],
  ]);
  expect(whats(seen.filter(({ session }) => session === 's-2'))).toEqual([
    'notifications/initialized',
    'tools/call',
    'tools/call',
  ]);

  expect(errorIn(await host.ask(call('"never"'))).message).toContain('no longer knows this session');
  expect(seen.filter(({ body }) => body.includes('never'))).toHaveLength(2);
  expect(await host.ask(call(4))).toBe(result(4));
  const { unread, outcomes } = await host.leave();
  expect(unread).toEqual([]);
  expect(outcomes).toEqual(['succeeded', 'succeeded', 'succeeded', 'unanswered', 'succeeded']);
});

test('our own client also outlives a forgotten session, and a 403 on one request', async () => {
  const { url, sessions } = await serveSessions((message, response) => {
    if (message.method === 'resources/read') return response.writeHead(403).end();
    if (message.method !== 'tools/list') return answer(message, response);
    response.writeHead(200, JSON_BODY).end(`{"jsonrpc":"2.0","id":${message.id},"result":{"tools":[]}}`);
  });
  const client = connect({ kind: 'http', url, headers: {} }, { origin: 'probe' });
  onTestFinished(() => client.close());
  expect(await client.request('resources/read')).toEqual({
    isError: true,
    json: expect.stringContaining('403'),
  });
  sessions.clear();
  expect(await client.callTool('work', '{}')).toMatchObject({ outcome: 'succeeded' });
});

test('the old transport fails what its stream owed, and opens another for the next request', async () => {
  let stream;
  const posted = [];
  const { url } = await serving(
    serveHttp(async (request, response) => {
      if (request.method === 'GET')
        return (stream = response.writeHead(200, STREAM)).write('event: endpoint\ndata: /messages\n\n');
      if (request.url !== '/messages') return response.writeHead(405).end();
      const { id, method } = JSON.parse(await text(request));
      posted.push(id ?? method);
      response.writeHead(202).end('Accepted');
      if (id === 1) stream.end();
      else if (id !== undefined) stream.write(`data: ${result(id)}\n\n`);
    }),
  );
  const host = hostOf(url);
  expect(await host.open()).toBe(result(0));
  expect(errorIn(await host.ask(call(1))).message).toContain('closed its event stream');
  expect(await host.ask(call(2))).toBe(result(2));
  expect(posted).toEqual([0, 'notifications/initialized', 1, 0, 'notifications/initialized', 2]);
});

test('a GET stream that an outage ended is opened again, and may carry a reply', async () => {
  let gets = 0;
  const { url } = await serveSessions(
    (_, response) => response.writeHead(202).end(),
    (response) =>
      gets++ === 0
        ? response.writeHead(502).end()
        : response.writeHead(200, STREAM).write(`data: ${result(1)}\n\n`),
  );
  const host = hostOf(url);
  await host.open();
  await until(() => expect(gets).toBe(1));
  await sleep(50);
  expect(await host.ask(call(1))).toBe(result(1));
});

test('modern calls mirror what a listing marked, and a bare cancellation closes the stream', async () => {
  const [seen, started, aborted] = [[], vi.fn(), vi.fn()];
  const handle = toNodeHandler(
    createMcpHandler(() => {
      const server = new McpServer({ name: 'modern', version: '1' });
      const inputSchema = z.object({ region: z.string().meta({ 'x-mcp-header': 'Region' }) });
      server.registerTool('hang', { inputSchema }, (_, { mcpReq }) => {
        started();
        mcpReq.signal.addEventListener('abort', aborted);
        return new Promise(() => {});
      });
      return server;
    }),
  );
  const { url } = await serving(
    serveHttp((request, response) => (seen.push(request.headers), handle(request, response))),
  );
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const request = (id, method, params = {}) =>
    JSON.stringify({ jsonrpc: '2.0', id, method, params: { ...params, _meta } });
  const cancel = (requestId) =>
    JSON.stringify({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
  const host = hostOf(url);
  await host.ask(request('list', 'tools/list'));
  host.send(request('call', 'tools/call', { name: 'hang', arguments: { region: 'eu' } }));
  await until(() => expect(started).toHaveBeenCalled());
  host.send(cancel('list'), cancel('call'));
  await until(() => expect(aborted).toHaveBeenCalled());
  expect(await host.leave()).toMatchObject({ unread: [], outcomes: ['cancelled'] });
  expect(seen).toMatchObject([
    { 'mcp-method': 'tools/list' },
    { 'mcp-name': 'hang', 'mcp-param-region': 'eu' },
  ]);
});

test('a host that stops reading holds the server back, and then gets every message', async () => {
  const event = `data: {"jsonrpc":"2.0","method":"notifications/message","params":{"data":"${'x'.repeat(2 ** 18)}"}}\n\n`;
  const { url } = await serveSessions(async (_, response) => {
    response.writeHead(200, STREAM);
    for (let sent = 0; sent < 40; sent++) if (!response.write(event)) await once(response, 'drain');
    response.end(`data: ${result(1)}\n\n`);
  });
  const host = hostOf(url);
  host.send(INITIALIZE, call(1));
  await until(() => expect(host.output.writableLength).toBeGreaterThan(0));
  await sleep(300);
  expect(host.output.writableLength + host.output.readableLength).toBeLessThan(3 * event.length);
  const { unread } = await host.leave();
  expect([unread.length, unread.at(-1)]).toEqual([42, result(1)]);
});

test('without a sign-in the error names login, and after one the same bridge works', async () => {
  const mock = await serving(serveProtectedMcp());
  const [host, hopeless] = [hostOf(mock.url), hostOf(mock.url)];
  expect(errorIn(await host.ask(INITIALIZE)).message).toContain('weighbridge login');
  await hopeless.ask(INITIALIZE);
  expect((await hopeless.leave()).report.failure.reason).toContain('401');

  await signIn(new URL(mock.url), {
    openBrowser: (url) => void followAuthorization(String(url)),
    onStep() {},
  });
  expect(JSON.parse(await host.open()).result.serverInfo.name).toBe('signed-in');
  await host.ask(call('"first"', 'whoami'));
  mock.expireAccessTokens();
  const quoted = await host.ask(call(1, 'whoami'));
  expect(mock.secrets.some((secret) => quoted.includes(secret))).toBe(true);
  expect(errorIn(await host.ask(call(2, 'erase'))).message).toMatch(/login.*write/);
  const { report, outcomes } = await host.leave();
  expect([report.failure, outcomes[1], outcomes.length]).toEqual([null, 'succeeded', 3]);
  expect(report.warnings).toHaveLength(2);
  const recorded = readFileSync(recordingPath(report.header.id), 'utf8');
  expect(mock.secrets.filter((secret) => recorded.includes(secret))).toEqual([]);
});

test.each([
  [
    '{"jsonrpc":"2.0","id":null,"error":{"code":-32000,"message":"Bad Request: No valid session ID provided"}}',
    2,
  ],
  ['{"jsonrpc":"2.0","id":1,"error":{"code":-32000,"message":"Bad Request: Server not initialized"}}', 2],
  ['Bad Request: No valid session ID provided', 2],
  ['{"jsonrpc":"2.0","id":1,"error":{"code":-32602,"message":"Unknown session: tab-4"}}', 1],
  ['Bad Request', 1],
])('a 400 opens a new session only if it says that the old one is gone: %s', async (body, sessions) => {
  const { url, seen } = await serveSessions((message, response) =>
    response.req.headers['mcp-session-id'] === 's-1'
      ? response.writeHead(400, body.startsWith('{') ? JSON_BODY : {}).end(body)
      : answer(message, response),
  );
  const host = hostOf(url);
  await host.open();
  expect((await host.ask(call(1))) === result(1)).toBe(sessions === 2);
  expect(whats(seen).filter((what) => what === 'initialize')).toHaveLength(sessions);
  const { unread, outcomes } = await host.leave();
  expect([unread, outcomes.length, outcomes[0] === 'succeeded']).toEqual([[], 1, sessions === 2]);
});

test('a call that got a bare 500 has that as its cause', async () => {
  const { url } = await serveSessions((_, response) => response.writeHead(500).end());
  const host = hostOf(url);
  await host.open();
  await host.ask(call(1));
  const { failures } = await host.leave();
  expect(failures).toMatchObject([
    { failure: { error: expect.stringMatching(/^The server answered HTTP 500 after/) } },
  ]);
});
