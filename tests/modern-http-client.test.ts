import { text } from 'node:stream/consumers';
import zlib from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../electron/client/connect';
import { probeServer } from '../electron/probe/probe-server';
import { definitionHazards } from '../shared/findings/definition-hazards';
import { serveHttp } from './support/http-server';

const JSON_TYPE = { 'content-type': 'application/json' };
const toolWith = (name, properties = {}) => ({ name, inputSchema: { type: 'object', properties } });
const marked = (name, type = 'string') => ({ type, 'x-mcp-header': name });

/** A handler returns a result, or nothing if it has answered by itself. `nth` counts from 1. */
async function serveModern(handlers) {
  const seen = [];
  const usual = {
    'server/discover': () => ({ supportedVersions: ['2026-07-28'], capabilities: {} }),
    'tools/list': () => ({ tools: [toolWith('work')] }),
    'tools/call': () => ({ content: [] }),
  };
  const { url, close } = await serveHttp(async (request, response) => {
    if (request.method !== 'POST') return void response.writeHead(405).end();
    const { id, method, params = {} } = JSON.parse(await text(request));
    seen.push(params.name ?? method);
    const nth = seen.filter((other) => other === seen.at(-1)).length;
    const result = (handlers[method] ?? usual[method])?.({ id, nth, response });
    if (result) response.writeHead(200, JSON_TYPE).end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
  onTestFinished(close);
  return { spec: { kind: 'http', url, headers: {} }, seen };
}

function open(spec, options = {}) {
  const client = connect(spec, { origin: 'probe', ...options });
  onTestFinished(() => client.close());
  return client;
}

test('heeds Retry-After on server/discover, for longer than it waits for a silent server', async () => {
  const { spec, seen } = await serveModern({
    'server/discover': ({ nth, response }) =>
      nth === 1
        ? void response.writeHead(503, { 'retry-after': '2' }).end()
        : { supportedVersions: ['2026-07-28'] },
  });
  await open(spec, { timeoutMs: 5400 }).opened;
  expect(seen).toEqual(['server/discover', 'server/discover', 'tools/list']);
});

test('takes a server that is slow to respond for no legacy one', async () => {
  const { spec, seen } = await serveModern({
    'server/discover': ({ response }) => void setTimeout(() => response.writeHead(503).end(), 3300),
  });
  await expect(open(spec).opened).rejects.toThrow('503 Service Unavailable');
  expect(seen).toEqual(['server/discover']);
});

test('still tries initialize when discovery never gets a response', async () => {
  const { spec } = await serveModern({
    'server/discover': () => undefined,
    initialize: () => ({ protocolVersion: '2025-11-25', capabilities: {} }),
    'notifications/initialized': ({ response }) => void response.writeHead(202).end(),
  });
  const client = open(spec, { timeoutMs: 4500 });
  await client.opened;
  expect(client.tools).toHaveLength(1);
});

test.each([
  [{}, 1, '503 Service Unavailable'],
  [{ 'retry-after': '0' }, 4, '503 Service Unavailable'],
  [{ 'retry-after': '600' }, 1, 'try again in 600 s'],
])('takes a busy server for no legacy one: %j', async (headers, times, words) => {
  const { spec, seen } = await serveModern({
    'server/discover': ({ response }) => void response.writeHead(503, headers).end(),
  });
  await expect(open(spec).opened).rejects.toThrow(words);
  expect(seen).toEqual(Array(times).fill('server/discover'));
});

test('subscribes again after a break, and lists what changed meanwhile', async () => {
  const acknowledged = '{"jsonrpc":"2.0","method":"notifications/subscriptions/acknowledged"}';
  const { spec, seen } = await serveModern({
    'tools/list': ({ nth }) => ({ tools: [toolWith(nth === 1 ? 'old' : 'new')] }),
    'subscriptions/listen'({ nth, response }) {
      if (nth === 2) return void response.writeHead(502).end();
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(`data: ${acknowledged}\n\n`);
      if (nth === 1) response.end();
    },
  });
  const client = open(spec, { watchLists: true });
  await vi.waitFor(() => expect(client.tools[0]?.name).toBe('new'), 10_000);
  expect(seen.filter((method) => method === 'subscriptions/listen')).toHaveLength(3);
});

test('outlasts a server that answers "not yet" for a second', async () => {
  let readyAt;
  const { spec } = await serveModern({
    'tools/call': () =>
      Date.now() < (readyAt ??= Date.now() + 1000)
        ? { resultType: 'input_required', requestState: 's' }
        : { content: [] },
  });
  expect(await open(spec).callTool('work', '{}')).toMatchObject({ outcome: 'succeeded' });
});

test.each([
  [{ a: marked('My Zone') }, 'not a valid header name'],
  [{ a: marked('') }, 'not a valid header name'],
  [{ a: marked('Zone', 'number') }, 'no string, integer or boolean'],
  [{ a: marked('Zone'), b: marked('zone') }, 'the same header'],
  [{ a: { type: 'array', items: { properties: { b: marked('Zone') } } } }, '"properties" alone'],
  [{ a: { properties: { default: marked('Zone', 'integer') }, default: marked('') } }, undefined],
  [{ 'x-mcp-header': { type: 'string' } }, undefined],
])('judges the header marks in %j', (properties, words) => {
  const bytes = Buffer.from(JSON.stringify({ id: 1, result: { tools: [toolWith('work', properties)] } }));
  const texts = definitionHazards([{ row: 1, bytes }], []).map(({ text }) => text);
  expect(texts).toEqual(words ? [expect.stringContaining(words)] : []);
});

test('never calls a tool with an invalid mark, and fails only if told to', async () => {
  const tools = [toolWith('get_zone', { zone: marked('My Zone') }), toolWith('get_time')];
  const { spec, seen } = await serveModern({ 'tools/list': () => ({ tools }) });
  const probe = (named?) =>
    probeServer(
      { spec, origin: 'probe' },
      { named, list: { calls: [], values: {} }, values: {}, consented: [], onNote() {} },
    );
  expect((await probe()).error).toBeUndefined();
  const { error } = await probe(tools.map(({ name }) => ({ tool: name, argumentsJson: '{}' })));
  expect(error).toContain('get_zone cannot be called over HTTP');
  await expect(open(spec).callTool('get_zone', '{}')).rejects.toThrow('not a valid header name');
  expect(seen.filter((name) => name.startsWith('get_'))).toEqual(['get_time', 'get_time']);
});

test.runIf(zlib.zstdCompressSync)('decodes a zstd reply', async () => {
  const { spec } = await serveModern({
    'tools/call': ({ id, response }) =>
      void response
        .writeHead(200, { ...JSON_TYPE, 'content-encoding': 'zstd' })
        .end(zlib.zstdCompressSync(JSON.stringify({ jsonrpc: '2.0', id, result: { content: [] } }))),
  });
  expect(await open(spec).callTool('work', '{}')).toMatchObject({ outcome: 'succeeded' });
});
