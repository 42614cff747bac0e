import { setTimeout as sleep } from 'node:timers/promises';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { completeArgument, completeIfDeclared } from '../electron/client/completions';
import { connect } from '../electron/client/connect';
import { samplingIn } from '../electron/client/sampling';
import { recordingPath } from '../electron/files/paths';
import { withSession } from '../electron/sessions/open-session';
import { REVISIONS } from '../shared/protocol/revisions';
import { talkativeServer } from './fixtures/servers/talkative.mjs';
import { scratchCli } from './support/cli';
import { serveHttp } from './support/http-server';
import { fixtureServer } from './support/paths';

const NOTHING = { elicitation: false, roots: [] };
const PORT = { ref: { type: 'ref/prompt', name: 'visit' }, argument: 'port', value: 'B' };
const stdio = (era) => ({ kind: 'stdio', command: fixtureServer('talkative', era), env: {} });

async function http(listener) {
  const { url, close } = await serveHttp(listener);
  onTestFinished(close);
  return { kind: 'http', url, headers: {} };
}

/** Answers each method with what `replies` has for it, and keeps the requests. */
async function scripted(replies) {
  const seen = [];
  const spec = await http(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(Buffer.concat(await request.toArray()));
    seen.push({ method, params, header: request.headers['mcp-protocol-version'] });
    if (id === undefined || !method) return response.writeHead(202).end();
    const reply = replies[method]?.(params) ?? { result: { tools: [] } };
    if (reply === 'forgotten') return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': 'application/json', 'mcp-session-id': 'one' });
    response.end(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
  });
  return { spec, seen };
}
const agreeing =
  (capabilities) =>
  ({ protocolVersion }) => ({ result: { protocolVersion, capabilities } });

async function open(spec, offer, options) {
  const client = connect(spec, {
    origin: 'test',
    capabilitiesFor: () => ({ ...NOTHING, ...offer }),
    ...options,
  });
  onTestFinished(() => client.close());
  await client.opened;
  return client;
}

async function logOf(client) {
  await client.close();
  return withSession(recordingPath(client.sessionId), (session) => session.fold.log(100).lines);
}

async function asked({ responder: { elicitations } }) {
  await vi.waitFor(() => expect(elicitations.open).toHaveLength(1), { timeout: 30_000 });
  return elicitations.open[0];
}

describe.each([
  ['legacy stdio', () => stdio('legacy'), 'errored'],
  ['modern HTTP', () => http(toNodeHandler(createMcpHandler(talkativeServer))), 'unanswered'],
])('%s', (_, spec, outcomeIfDeclined) => {
  test('logs from the chosen level up, and completes by the other arguments', async () => {
    const client = await open(await spec(), { logLevel: 'error' });
    await client.callTool('get_weather', '{}');
    client.changeOffer({ ...NOTHING, logLevel: 'debug' });
    const inSpain = await completeIfDeclared(client, { ...PORT, others: { country: 'Spain' } });
    expect(inSpain).toEqual({ values: ['Bilbao'], hasMore: false });
    const ref = { type: 'ref/resource', uri: 'port://{port}' };
    expect((await completeIfDeclared(client, { ...PORT, ref })).values).toEqual(['Bergen', 'Bodø', 'Bilbao']);
    await client.callTool('get_weather', '{}');
    const messages = (await logOf(client)).filter(({ source }) => source === 'log');
    expect(messages.map(({ level }) => level)).toEqual(['error', 'debug', 'warning', 'error']);
  });

  test('samples by hand, with the time limit paused, and can decline or cancel', async () => {
    const client = await open(await spec(), { sampling: true });
    const { elicitations } = client.responder;
    const calling = client.callTool('get_notice', '{}', { timeoutMs: 1000 });
    const request = await asked(client);
    expect(request).toMatchObject({
      systemPrompt: 'You write <b>harbour</b> notices.',
      messages: [{ role: 'user', text: 'Describe the fog.' }, { text: '[image/png, 4 B of base64]' }],
    });
    expect(request.preferences).toContainEqual({ name: 'hints', value: '[{"name":"small"}]' });
    await sleep(1100);
    elicitations.answer(request.id, { action: 'accept', text: 'Thick "soup"\n' });
    const { content } = JSON.parse(Buffer.from((await calling).frame)).result;
    expect(JSON.parse(content[0].text)).toMatchObject({
      role: 'assistant',
      content: { text: 'Thick "soup"\n' },
    });

    const declined = client.callTool('get_notice', '{}');
    elicitations.answer((await asked(client)).id, { action: 'decline' });
    expect((await declined).outcome).toBe(outcomeIfDeclined);

    const cancelled = client.callTool('get_notice', '{}');
    await asked(client);
    client.cancel(client.pending[0].id);
    expect((await cancelled).outcome).toBe('cancelled');
    expect(elicitations.open).toEqual([]);
  });
});

test.each(REVISIONS)("the SDK's server opens with %s", async (protocol) => {
  const onWarning = vi.fn();
  const client = await open(
    await http(toNodeHandler(createMcpHandler(talkativeServer))),
    { protocol },
    { onWarning },
  );
  const { values } = await completeIfDeclared(client, { ...PORT, others: { country: 'Spain' } });
  expect(values).toHaveLength(protocol < '2025-06-18' ? 3 : 1);
  await client.close();
  const report = await withSession(recordingPath(client.sessionId), (session) => session.report());
  expect(report.server.protocol).toBe(protocol);
  expect(onWarning).not.toHaveBeenCalled();
});

test.each([
  ['2024-11-05', undefined, undefined, false],
  ['2025-03-26', undefined, undefined, false],
  ['2025-06-18', {}, '2025-06-18', false],
  ['2025-11-25', { form: {}, url: {} }, '2025-11-25', true],
])('%s is sent only what it has', async (protocol, elicitation, header, hasTasks) => {
  const tools = [{ name: 'slow', execution: { taskSupport: 'required' } }];
  const { spec, seen } = await scripted({
    initialize: agreeing({}),
    'tools/list': () => ({ result: { tools } }),
    'tools/call': () => ({ result: { resultType: 'input_required', requestState: 'again' } }),
    'completion/complete': () => ({ error: { code: -32601, message: 'Method not found' } }),
  });
  const client = await open(spec, { protocol, elicitation: true, sampling: true });
  await client.callTool('slow', '{}');
  expect((await completeIfDeclared(client, PORT)).values).toEqual([]);
  const undeclared = protocol === '2024-11-05' ? ['completion/complete'] : [];
  expect(seen.map(({ method }) => method)).toEqual([
    'initialize',
    'notifications/initialized',
    'tools/list',
    'tools/call',
    ...undeclared,
  ]);
  expect(seen[0].params.capabilities).toEqual({ elicitation, sampling: {} });
  expect(seen[3].header).toBe(header);
  expect('task' in seen[3].params).toBe(hasTasks);
});

test('a server that refuses a revision is not tried with another', async () => {
  const { spec, seen } = await scripted({
    initialize: () => ({ error: { code: -32602, message: 'Too new', data: { supported: ['2024-11-05'] } } }),
    'server/discover': () => ({ result: { supportedVersions: ['2027-01-01'] } }),
  });
  await expect(open(spec, { protocol: '2025-06-18' })).rejects.toThrow(
    'refused protocol revision 2025-06-18: Too new (-32602). It offers 2024-11-05.',
  );
  await expect(open(spec, { protocol: '2026-07-28' })).rejects.toThrow(/refused.*It offers 2027-01-01/);
  expect(seen).toHaveLength(2);
});

test.each([
  [{}, 'does not declare logging'],
  [{ logging: {} }, 'refused the log level info: No (-32603)'],
])('the log says when a level has no effect', async (capabilities, text) => {
  const { spec } = await scripted({
    initialize: agreeing(capabilities),
    'logging/setLevel': () => ({ error: { code: -32603, message: 'No' } }),
  });
  const log = await logOf(await open(spec, { protocol: '2025-11-25', logLevel: 'info' }));
  expect(log).toContainEqual(
    expect.objectContaining({ source: 'warning', text: expect.stringContaining(text) }),
  );
});

test('a server that has forgotten the session is told the log level again', async () => {
  const outcomes = ['forgotten', { result: { content: [] } }];
  const { spec, seen } = await scripted({
    initialize: agreeing({ logging: {} }),
    'tools/call': () => outcomes.shift(),
  });
  const client = await open(spec, { protocol: '2025-11-25', logLevel: 'info' });
  expect((await client.callTool('any', '{}')).outcome).toBe('succeeded');
  expect(seen.slice(-2)).toMatchObject([
    { method: 'logging/setLevel', params: { level: 'info' } },
    { method: 'tools/call' },
  ]);
});

test('what a chosen revision or the offer lacks is refused', async () => {
  const { spec } = await scripted({ initialize: agreeing({}) });
  const { responder } = await open(spec, { protocol: '2025-06-18', elicitation: true, sampling: true });
  expect(responder.refusalOf('elicitation/create', '{"mode":"url"}')).toContain('-32602');
  expect(responder.refusalOf('sampling/createMessage', '{"tools":[]}')).toContain('with tools');
  expect(responder.refusalOf('sampling/createMessage', '{"tools":null}')).toBeUndefined();
});

test('probe --protocol says that the server answered with another revision', async () => {
  const { spec } = await scripted({ initialize: () => agreeing({})({ protocolVersion: '2024-11-05' }) });
  const { exitCode, stderr } = await scratchCli().run([
    'probe',
    '--protocol',
    '2025-06-18',
    '--url',
    spec.url,
  ]);
  expect(stderr).toContain('asked for protocol revision 2025-06-18, and answered with 2024-11-05');
  expect(exitCode).toBe(0);
});

test('misshapen completions and sampling requests are read or named', async () => {
  const replying = (result) => ({ request: async () => ({ isError: false, json: JSON.stringify(result) }) });
  await expect(completeArgument(replying({ values: [] }), PORT)).rejects.toThrow('completion.values');
  const many = await completeArgument(
    replying({ completion: { values: [...Array(150).keys()].map(String) } }),
    PORT,
  );
  expect([many.values.length, many.hasMore]).toEqual([100, true]);
  expect(samplingIn('[]').messages).toEqual([]);
  expect(
    samplingIn('{"messages":["hi",{"role":"user","content":[{"text":"a"},{"id":1}]}]}').messages,
  ).toEqual([
    { role: 'no role', text: 'hi' },
    { role: 'user', text: 'a\n\n{"id":1}' },
  ]);
});
