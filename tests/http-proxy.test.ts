import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { brotliCompressSync, createGzip, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { Client, SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { withSession } from '../electron/sessions/open-session';
import { recordingPath } from '../electron/files/paths';
import { startHttpProxy } from '../electron/proxy/http/http-proxy';
import { scratchCli, scratchFolder } from './support/cli';
import { serveEverything, serveHttp, serveMcp } from './support/http-server';

const STREAM = { 'content-type': 'text/event-stream' };
const JSON_TYPE = { 'content-type': 'application/json' };
const MODERN = { 'io.modelcontextprotocol/protocolVersion': '2026-07-28' };
const call = (id, _meta?) =>
  JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name: 't', _meta } });
const result = (id, words = 'héllo') =>
  JSON.stringify({ jsonrpc: '2.0', id, result: { content: [{ type: 'text', text: words }] } });

async function proxied(serving, options = {}) {
  const server = await serving;
  const proxy = await startHttpProxy({ upstream: server.url, port: 0, ...options });
  onTestFinished(async () => {
    await proxy.stop();
    await server.close();
  });
  const finish = async (index = 0) => {
    await proxy.stop();
    const path = recordingPath(proxy.sessions[index]);
    return { ...(await withSession(path, (session) => session.report())), file: readFileSync(path, 'utf8') };
  };
  return { server, url: proxy.localUrl, finish };
}

async function send(url, body?, headers = {}) {
  const [reply] = await once(request(url, { method: body ? 'POST' : 'GET', headers }).end(body), 'response');
  return reply;
}

describe('the official client and servers', () => {
  test.each([
    ['legacy', 'legacy'],
    ['modern', 'auto'],
  ] as const)('in the %s era', async (era, mode) => {
    const { url, finish } = await proxied(serveMcp());
    const client = new Client({ name: 'host', version: '1' }, { versionNegotiation: { mode } });
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
    await client.listTools();
    const reply = await client.callTool({ name: 'repeat', arguments: { text: 'é', times: 500_000 } });
    expect(reply.content).toEqual([{ type: 'text', text: 'é'.repeat(500_000) }]);
    await client.close();
    const report = await finish();
    expect(report).toMatchObject({
      era,
      state: 'ended',
      warnings: [],
      client: { name: 'host' },
      declared: { toolCount: 1 },
      delivered: { n: 1 },
    });
    expect(report.delivered.max).toBeGreaterThan(1_000_000);
  });

  test.each([
    ['streamableHttp', StreamableHTTPClientTransport],
    ['sse', SSEClientTransport],
  ])('server-everything over %s, to two clients alike, each in its session', async (name, Transport) => {
    const { url, finish } = await proxied(serveEverything(name, scratchFolder()));
    const use = async () => {
      const client = new Client({ name: 'host', version: '1' });
      await client.connect(new Transport(new URL(url)));
      await client.listTools();
      const steps: number[] = [];
      await client.callTool(
        { name: 'trigger-long-running-operation', arguments: { duration: 0.3, steps: 3 } },
        { onprogress: ({ progress }) => void steps.push(progress) },
      );
      await client.close();
      // The SDK drops progress that it reads together with the result.
      expect(steps[0]).toBe(1);
    };
    await Promise.all([use(), use()]);
    for (const report of [await finish(0), await finish(1)]) {
      expect(report).toMatchObject({
        warnings: [],
        client: { name: 'host' },
        delivered: { n: 1 },
        stray: { frames: 0 },
      });
      expect(report.file.match(/notifications\/progress","params/g)).toHaveLength(3);
      expect(report.file).not.toMatch(/[\da-f]{8}-[\da-f]{4}-/);
    }
  });
});

describe('streams', () => {
  test.each(['identity', 'gzip'])('an event arrives before the next is sent (%s)', async (encoding) => {
    let out;
    const { url, finish } = await proxied(
      serveHttp((_request, response) => {
        response.writeHead(200, { ...STREAM, 'content-encoding': encoding }).flushHeaders();
        out = encoding === 'gzip' ? createGzip({ flush: 2 }) : response;
        if (out !== response) out.pipe(response);
      }),
    );
    const reader = (await fetch(url, { method: 'POST', body: call(1) })).body!.getReader();
    const progress = '{"jsonrpc":"2.0","method":"notifications/progress"}';
    for (const event of [
      ': hi\n\n',
      'id: 0\ndata:\n\n',
      `data: ${progress}\n\n`,
      `data: ${result(1).replace(',', ',\ndata: ')}\n\n`,
    ]) {
      out.write(event);
      expect(Buffer.from((await reader.read()).value).toString()).toBe(event);
    }
    expect(await finish()).toMatchObject({
      frames: 3,
      warnings: [],
      delivered: { max: Buffer.byteLength(result(1)) + 1 },
    });
  });

  test('a resumed stream counts a replay once, and its reply pairs', async () => {
    const first = 'id: a\ndata: {"jsonrpc":"2.0","method":"notifications/progress"}\n\n';
    const { url, finish } = await proxied(
      serveHttp(({ method }, response) =>
        response
          .writeHead(200, STREAM)
          .end(method === 'POST' ? first : `${first}id: b\ndata: ${result(1)}\n\n`),
      ),
    );
    await text(await send(url, call(1)));
    await text(await send(url, undefined, { 'last-event-id': 'a' }));
    expect(await finish()).toMatchObject({ frames: 3, warnings: [], delivered: { n: 1 } });
  });

  test.each([
    ['client', { cancelled: 1 }],
    ['server', { unanswered: 1 }],
  ])('a disconnect by the %s reaches the other side', async (side, outcomes) => {
    let upstream;
    const { url, finish } = await proxied(
      serveHttp((_request, response) => (upstream = response.writeHead(200, STREAM)).flushHeaders()),
    );
    const reply = await send(url, call(1, MODERN));
    (side === 'client' ? reply : upstream).destroy();
    if (side === 'client') await once(upstream, 'close');
    else await expect(text(reply)).rejects.toThrow('aborted');
    expect((await finish()).outcomes).toMatchObject(outcomes);
  });
});

describe('bodies and headers', () => {
  const answering = (status, headers, body) =>
    serveHttp((_request, response) => response.writeHead(status, headers).end(body));

  test.each([
    ['gzip', gzipSync],
    ['deflate', deflateSync],
    ['deflate', deflateRawSync],
    ['br', brotliCompressSync],
  ])('%s passes as it is, and counts decompressed', async (encoding, compress) => {
    const json = result(1, 'é'.repeat(400_000));
    const { url, finish } = await proxied(
      answering(200, { ...JSON_TYPE, 'content-encoding': encoding }, compress(json)),
    );
    expect(Buffer.concat(await (await send(url, call(1))).toArray())).toEqual(compress(json));
    expect((await finish()).delivered).toMatchObject({ n: 1, max: Buffer.byteLength(json) });
  });

  test.each(['gzip', 'unheard-of'])(
    'a body that is not readable as %s passes, and leaves a gap',
    async (encoding) => {
      const { url, finish } = await proxied(answering(200, { 'content-encoding': encoding }, 'nonsense'));
      expect(await text(await send(url, call(1)))).toBe('nonsense');
      expect(await finish()).toMatchObject({
        unrecordedBytes: 8,
        warnings: expect.arrayContaining([expect.stringContaining('unmeasured')]),
      });
    },
  );

  test('an error without an id answers the request in its POST', async () => {
    const { url, finish } = await proxied(
      answering(400, JSON_TYPE, '{"jsonrpc":"2.0","id":null,"error":{"code":-32000,"message":"No"}}'),
    );
    await text(await send(url, call(1)));
    expect(await finish()).toMatchObject({ warnings: [], outcomes: { errored: 1 } });
  });

  test('headers pass both ways, and a redirect stays on the proxy', async () => {
    const { url, server } = await proxied(
      serveHttp(({ headers }, response) =>
        response
          .writeHead(307, { 'set-cookie': ['a=1', 'b=2'], location: `http://${headers.host}/mcp/` })
          .end(JSON.stringify(headers)),
      ),
    );
    const reply = await send(url, call(1), {
      'mcp-name': 't',
      connection: 'x-hop',
      'x-hop': '1',
      origin: 'http://localhost:5',
    });
    expect(reply).toMatchObject({
      statusCode: 307,
      headers: { 'set-cookie': ['a=1', 'b=2'], location: `${url}/` },
    });
    expect(JSON.parse(await text(reply))).toEqual({
      host: `127.0.0.1:${server.port}`,
      'mcp-name': 't',
      origin: 'http://localhost:5',
      connection: 'keep-alive',
      'content-length': String(call(1).length),
    });
  });

  test('credentials are not stored, even when echoed, and sizes stay the same', async () => {
    const secrets = ['plantedbearer', 'plantedcookie', 'plantedheader', 'plantedsession', 'plantedquery'];
    const echo = result(1, secrets.join(' '));
    const { url, finish } = await proxied(answering(200, JSON_TYPE, echo));
    const headers = {
      authorization: 'Bearer plantedbearer',
      cookie: 'a=b; sid=plantedcookie',
      'x-api-key': 'plantedheader',
      'mcp-session-id': 'plantedsession',
    };
    expect(await text(await send(`${url}?token=plantedquery`, call(1), headers))).toBe(echo);
    const { file, delivered } = await finish();
    expect(file).not.toContain('planted');
    expect(delivered.max).toBe(echo.length);
  });
});

describe('refusals', () => {
  test.each([
    { host: 'other.example' },
    { host: 'localhost.example' },
    { origin: 'https://other.example' },
    { origin: 'null' },
    { 'sec-fetch-site': 'cross-site' },
  ])('%o never reaches the server', async (headers) => {
    let reached = 0;
    const { url } = await proxied(serveHttp((_request, response) => response.end(String(++reached))));
    expect((await send(url, call(1), headers)).statusCode).toBe(403);
    expect(await text(await send(url, call(1)))).toBe('1');
  });

  test('a dead upstream gives a 502 that says why', async () => {
    const { url, server, finish } = await proxied(serveMcp());
    await server.close();
    const reply = await send(url, call(1));
    expect([reply.statusCode, await text(reply)]).toEqual([
      502,
      expect.stringContaining('Nothing is listening'),
    ]);
    expect((await finish()).outcomes).toMatchObject({ unanswered: 1 });
  });

  test('a 401 passes, and the session says what the server wants', async () => {
    const { url, finish } = await proxied(serveMcp({ token: 'right' }));
    expect(await send(url, call(1))).toMatchObject({
      statusCode: 401,
      headers: { 'www-authenticate': 'Bearer scope="tools"' },
    });
    expect((await finish()).warnings).toEqual([expect.stringMatching(/bearer token.*"tools"/)]);
  });
});

describe('weighbridge proxy', () => {
  test('prints its URL, stores no bodies when asked, and seals on a signal', async () => {
    const server = await serveHttp((_request, response) => response.end(result(1, 'private')));
    onTestFinished(server.close);
    const cli = scratchCli();
    const running = cli.run(['proxy', '--upstream', server.url, '--label', 'remote', '--no-bodies']);
    const url = String((await once(running.stdout!, 'data'))[0]).trim();
    expect(await text(await send(url, call(1)))).toBe(result(1, 'private'));
    running.kill('SIGINT');
    expect(await running).toMatchObject({ exitCode: 0, stdout: url, stderr: '' });
    expect((await cli.run(['verify', 'remote'])).exitCode).toBe(0);
    const folder = join(cli.home, 'sessions');
    const stored = readdirSync(folder)
      .map((name) => readFileSync(join(folder, name), 'utf8'))
      .join();
    expect(stored).toContain('tools/call');
    expect(stored).not.toContain('private');
  });

  test('a busy port, a bad port and a bad URL are one line each', async () => {
    const server = await serveMcp();
    onTestFinished(server.close);
    for (const [upstream, port, words] of [
      [server.url, String(server.port), 'is in use'],
      [server.url, '70000', '0 to 65535'],
      ['ftp://127.0.0.1/mcp', '0', 'not an http'],
    ]) {
      const ended = await scratchCli().run(['proxy', '--upstream', upstream, '--port', port]);
      expect(ended).toMatchObject({
        exitCode: 2,
        stdout: '',
        stderr: expect.stringMatching(`^.*${words}.*$`),
      });
    }
  });
});
