import { text } from 'node:stream/consumers';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { connect } from '../electron/client/connect';
import { withSession } from '../electron/sessions/open-session';
import { recordingPath } from '../electron/files/paths';
import { scratchCli, scratchFolder } from './support/cli';
import { serveEverything, serveHttp, serveMcp } from './support/http-server';

async function serving(starting) {
  const server = await starting;
  onTestFinished(server.close);
  return server;
}

function open(url, headers = {}) {
  const client = connect({ kind: 'http', url, headers }, { origin: 'probe', watchLists: true });
  onTestFinished(() => client.close());
  return client;
}

async function reportOf(client) {
  await client.close();
  return withSession(recordingPath(client.sessionId), (session) => session.report());
}

/** A legacy server with sessions. `onCall` answers tools/call, and `onGet` a GET. */
async function serveLegacy({ onCall, onGet = (_, response) => response.writeHead(405).end() }) {
  const seen = [];
  const server = await serving(
    serveHttp(async (request, response) => {
      const { id, method } = JSON.parse((await text(request)) || '{}');
      seen.push({ what: method ?? request.method, headers: request.headers });
      const reply = (result) =>
        response
          .writeHead(200, { 'content-type': 'application/json', 'mcp-session-id': 's-1' })
          .end(JSON.stringify({ jsonrpc: '2.0', id, result }));
      if (method === 'initialize') return reply({ protocolVersion: '2025-06-18', capabilities: {} });
      if (!request.headers['mcp-session-id']) return response.writeHead(400).end();
      if (request.method === 'GET') return onGet(request, response);
      if (method === 'tools/list') return reply({ tools: [{ name: 'work', inputSchema: {} }] });
      if (method === 'tools/call') return onCall(id, response);
      response.writeHead(202).end();
    }),
  );
  return { ...server, seen };
}

const STREAM = { 'content-type': 'text/event-stream' };

test('speaks the modern era to the SDK, mirrors parameters, and cancels by closing the stream', async () => {
  const seen = [];
  const [started, aborted] = [vi.fn(), vi.fn()];
  const handle = toNodeHandler(
    createMcpHandler(() => {
      const server = new McpServer({ name: 'modern', version: '1' });
      const inputSchema = z.object({ region: z.string().meta({ 'x-mcp-header': 'Region' }) });
      server.registerTool('route', { inputSchema }, ({ region }) => ({
        content: [{ type: 'text', text: region }],
      }));
      server.registerTool('hang', {}, ({ mcpReq }) => {
        started();
        mcpReq.signal.addEventListener('abort', aborted);
        return new Promise(() => {});
      });
      return server;
    }),
  );
  const { url } = await serving(
    serveHttp((request, response) => {
      seen.push(request.headers);
      void handle(request, response);
    }),
  );
  const client = open(url);
  expect(await client.callTool('route', '{"region":"Zürich"}')).toMatchObject({ outcome: 'succeeded' });
  expect(seen.at(-1)).toMatchObject({ 'mcp-name': 'route', 'mcp-param-region': '=?base64?WsO8cmljaA==?=' });

  const hanging = client.callTool('hang', '{}');
  await vi.waitFor(() => expect(started).toHaveBeenCalled(), 10_000);
  client.cancel(client.pending[0].id);
  expect(await hanging).toMatchObject({ outcome: 'cancelled' });
  await vi.waitFor(() => expect(aborted).toHaveBeenCalled(), 10_000);
  expect(seen.map((headers) => headers['mcp-method'])).not.toContain('notifications/cancelled');
  expect((await reportOf(client)).failure).toBeFalsy();
  const outcomes = await withSession(recordingPath(client.sessionId), (session) =>
    session.calls().map(({ outcome }) => outcome),
  );
  expect(outcomes).toEqual(['succeeded', 'cancelled']);
});

test('falls back to a legacy SDK server without sessions', async () => {
  const sdk = toNodeHandler(
    createMcpHandler(() => {
      const server = new McpServer({ name: 'legacy', version: '1' });
      server.registerTool('hello', {}, () => ({ content: [{ type: 'text', text: 'hello' }] }));
      return server;
    }),
  );
  const { url } = await serving(
    serveHttp((request, response) =>
      request.headers['mcp-method'] ? response.writeHead(400).end() : sdk(request, response),
    ),
  );
  const client = open(url);
  await client.callTool('hello', '{}');
  expect(await reportOf(client)).toMatchObject({ delivered: { n: 1 } });
});

test.each(['streamableHttp', 'sse'])('lists and calls server-everything over %s', async (transport) => {
  const { url } = await serving(serveEverything(transport, scratchFolder()));
  const client = open(url);
  const { frame } = await client.callTool('echo', '{"message":"héllo"}');
  expect(Buffer.from(frame).toString()).toContain('Echo: héllo');
  const report = await reportOf(client);
  expect(report.failure).toBeFalsy();
  expect(report.declared.bytes).toBeGreaterThan(1000);
  expect(report.delivered).toMatchObject({ n: 1, max: frame.length });
});

test('resumes a broken stream, keeps the session headers, and ends with DELETE', async () => {
  let reply;
  const { url, seen } = await serveLegacy({
    onCall(id, response) {
      reply = JSON.stringify({ jsonrpc: '2.0', id, result: { content: [] } });
      response.writeHead(200, STREAM).end('id: e1\nretry: 50\ndata:\n\n');
    },
    onGet: ({ headers }, response) =>
      headers['last-event-id'] === 'e1'
        ? response.writeHead(200, STREAM).write(`id: e2\ndata: ${reply}\n\n`)
        : response.writeHead(405).end(),
  });
  const client = open(url);
  await client.callTool('work', '{}');
  expect((await reportOf(client)).delivered).toMatchObject({ n: 1, max: reply.length });
  expect(seen.filter(({ what }) => what === 'tools/call')).toHaveLength(1);
  expect(seen.at(-1)).toMatchObject({
    what: 'DELETE',
    headers: { 'mcp-session-id': 's-1', 'mcp-protocol-version': '2025-06-18' },
  });
});

test('outlives a 500, and ends when the session is forgotten', async () => {
  const statuses = [500, 404, 404];
  const { url } = await serveLegacy({ onCall: (_, response) => response.writeHead(statuses.shift()).end() });
  const client = open(url);
  await client.callTool('work', '{}');
  expect(client.phase).toBe('ready');
  await client.callTool('work', '{}');
  await client.closed;
  expect((await reportOf(client)).failure.reason).toContain('no longer knows this session');
});

test.each([
  [404, {}, 'no MCP server at this path'],
  [200, { 'content-type': 'text/html' }, 'a web page'],
  [401, { 'www-authenticate': 'Bearer scope="files"' }, 'bearer token, with the scope "files"'],
  [403, {}, '403 Forbidden'],
  [503, {}, '503 Service Unavailable'],
  [307, { location: '/mcp' }, 'in a loop'],
])('explains a %i', async (status, headers, words) => {
  const { url } = await serving(serveHttp((_, response) => response.writeHead(status, headers).end('<p>No')));
  await expect(open(url).opened).rejects.toThrow(words);
});

test('explains a port without TLS, and a closed one', async () => {
  const { url, close } = await serveMcp();
  await expect(open(url.replace('http:', 'https:')).opened).rejects.toThrow(
    'did not accept a TLS connection',
  );
  await close();
  await expect(open(url).opened).rejects.toThrow('Nothing is listening at 127.0.0.1');
});

test('sends nothing to another origin, by a redirect or by an endpoint', async () => {
  const reached = vi.fn((_, response) => response.end());
  const other = await serving(serveHttp(reached));
  const redirecting = await serving(
    serveHttp((_, response) => response.writeHead(307, { location: other.url }).end()),
  );
  const pointing = await serving(
    serveHttp(({ method }, response) =>
      method === 'GET'
        ? response.writeHead(200, STREAM).write(`event: endpoint\ndata: ${other.url}\n\n`)
        : response.writeHead(405).end(),
    ),
  );
  for (const { url } of [redirecting, pointing])
    await expect(open(url, { 'X-Api-Key': 'k' }).opened).rejects.toThrow('another origin');
  expect(reached).not.toHaveBeenCalled();
});

test('probe takes --url and --header, and replay asks for the header again', async () => {
  const { url, port } = await serving(serveMcp({ token: 'open-sesame' }));
  const { run } = scratchCli();
  const header = ['--header', 'Authorization: Bearer open-sesame'];
  expect(await run(['probe', '--url', url])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('bearer token'),
  });
  const probed = await run(['probe', '--url', url, ...header, '--call', 'repeat={"text":"a","times":3}']);
  expect(probed.exitCode).toBe(0);
  const label = `127.0.0.1:${port}/mcp`;
  expect((await run(['replay', label])).stderr).toContain('This session sent Authorization');
  expect(await run(['replay', label, '--allow-writes', ...header])).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('Calling repeat'),
  });
  expect((await run(['probe', '--url', 'ftp://127.0.0.1/mcp'])).stderr).toContain(
    'not an http:// or https:// URL',
  );
});
