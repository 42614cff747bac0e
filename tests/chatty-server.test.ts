import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { withSession } from '../electron/sessions/open-session';
import { startRecorder } from '../electron/recording/recorder';
import { verifyRecording } from '../electron/recording/verify';
import { scratchCli } from './support/cli';
import { fixture } from './support/paths';

vi.setConfig({ testTimeout: 120_000 });
const MIB = 2 ** 20;
const SECRET = `canary-${'Zq7x'.repeat(40)}`;
const line = (message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;
const call = (id) => line({ id, method: 'tools/call', params: { name: 'read', arguments: {} } });
const reply = (id) => line({ id, result: { content: [] } });

function newlinesIn(bytes) {
  let count = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] === 0x0a) count++;
  return count;
}

async function record(feed, header = {}) {
  const recorder = startRecorder({
    header: { label: 'a', origin: 'run', transport: 'stdio', redacted: true, bodies: true, ...header },
    secretValues: [SECRET],
    onWarning() {},
  });
  await feed(
    (stream, text) => recorder.observe(stream, typeof text === 'string' ? Buffer.from(text) : text),
    recorder,
  );
  await recorder.close();
  expect((await verifyRecording(recorder.path)).status).toBe('intact');
  const { path } = recorder;
  return withSession(path, (session) => ({ path, report: session.report(), log: session.fold.log(20_000) }));
}

async function shown(run) {
  const report = JSON.parse((await run(['show', 'last', '--json'])).stdout);
  const [{ path }] = JSON.parse((await run(['sessions', '--json'])).stdout);
  expect(statSync(path).size).toBeLessThan(14 * MIB);
  expect(report.unrecorded_bytes).toBe(0);
  expect((await run(['show', 'last'], { all: true })).all).toContain('Counted, but not stored');
  return report;
}

test.each(['stderr', 'stray', 'logs'])(
  'endless %s is forwarded and counted but not stored, and calls and the crash still are',
  async (kind) => {
    const { run } = scratchCli();
    const { stdout, stderr } = await run(
      ['run', '--', process.execPath, fixture('servers/chatty.mjs'), kind, '20'],
      {
        input: call(1) + call(2),
        encoding: 'buffer',
        stripFinalNewline: false,
      },
    );
    expect(stdout.length + stderr.length).toBeGreaterThan(40e6);
    const report = await shown(run);
    expect(report).toMatchObject({
      stderr_bytes: stderr.length,
      wire_bytes: stdout.length + 2 * call(1).length,
      frames: 2 + newlinesIn(stdout),
      outcomes: { succeeded: 2 },
      failure: { stderr: expect.stringMatching(/Fatal: out of patience$/) },
    });
    expect(report.unstored[kind].bytes).toBeGreaterThan(25e6);
    if (kind === 'stray') expect(JSON.stringify(report.findings)).toContain(`"count":${report.stray.frames}`);
  },
);

test('endless logs in an HTTP stream are counted, and the reply after them is stored', async () => {
  const log = line({ method: 'notifications/message', params: { level: 'info', data: 'x'.repeat(50_000) } });
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    if (id === undefined) return response.writeHead(202).end();
    const result = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: 's', version: '1' },
      },
      'tools/list': { tools: [{ name: 'list_loads', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [] },
    }[method];
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (method === 'tools/call') response.write(`data: ${log}\n`.repeat(600));
    response.end(`data: ${line(result ? { id, result } : { id, error: { code: -32601, message: 'No' } })}\n`);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const { run } = scratchCli();
  await run(['probe', '--url', `http://127.0.0.1:${server.address().port}/mcp`]);
  const report = await shown(run);
  expect(report.outcomes.succeeded).toBe(1);
  expect(report.unstored.logs.frames).toBeGreaterThan(340);
  expect(report.unstored.logs.bytes).toBe(report.unstored.logs.frames * (log.length - 1));
});

test('wherever stderr is cut, no part of a secret is stored, and every byte is counted', async () => {
  const pem = `-----BEGIN PRIVATE KEY-----\n${`${'Zq7x'.repeat(16)}\n`.repeat(25)}-----END PRIVATE KEY-----\n`;
  for (const unit of [`key ${SECRET}\n`, `${SECRET} `, pem]) {
    for (const shift of fc.sample(fc.integer({ min: 1, max: unit.length - 1 }), { seed: 1, numRuns: 2 })) {
      const text = unit.repeat(Math.ceil(300_000 / unit.length));
      const filler = `${'.'.repeat(1023)}\n`.repeat(12 * 1024 - 100);
      const pieces = [filler, text.slice(0, 50_000 + shift), text.slice(50_000 + shift), '.'.repeat(shift)];
      const { path, report } = await record((write) => pieces.forEach((piece) => write('stderr', piece)));
      expect(report.unstored.stderr.bytes).toBeGreaterThan(100_000);
      expect(report.stderrBytes).toBe(pieces.join('').length);
      expect(/canary|Zq7x/.test(readFileSync(path, 'latin1'))).toBe(false);
    }
  }
});

test('a session that is still live shows its latest stderr and its counts, after a mark', async () => {
  const { log } = await record(async (write, { path }) => {
    write('stderr', 'x\n'.repeat(7 * MIB));
    write('stderr', 'the latest\n');
    write('server', 'y\n'.repeat(100_000));
    const read = () => withSession(path, (session) => session.report());
    await vi.waitFor(
      async () => expect(await read()).toMatchObject({ stderrBytes: 14 * MIB + 11, frames: 100_000 }),
      30_000,
    );
  });
  expect(log.lines.map(({ text }) => text)).toContain('the latest');
});

test('each kind has room of its own, and what ends a task or answers a request always has room', async () => {
  const padding = 'x'.repeat(100_000);
  const done = line({
    method: 'notifications/tasks/status',
    params: { taskId: 'last-task', status: 'failed' },
  });
  const { path, report } = await record((write) => {
    write('client', call(1) + call(2));
    write('server', line({ method: 'notifications/message', params: { data: padding } }).repeat(140));
    write('server', line({ method: 'notifications/tools/list_changed' }));
    write('server', line({ method: 'notifications/resources/updated', params: { uri: padding } }).repeat(60));
    write('server', `{"level":30,"msg":"${padding}"}\n`.repeat(100));
    write('server', `y\n${done}y\n \uFEFF\n[${reply(1).trim()}]\ny\n{"id" : 2, "result": {"content": []}}\n`);
  });
  expect(report).toMatchObject({
    frames: 310,
    outcomes: { succeeded: 2 },
    stray: { frames: 104 },
    unstored: { logs: { frames: 15 }, notifications: { frames: 19 }, stray: { frames: 21 } },
  });
  const file = readFileSync(path, 'utf8');
  expect([file.includes('list_changed'), file.includes(done)]).toEqual([true, true]);
});

test.each([
  ['stray', 'retrying\n'],
  ['logs', line({ method: 'notifications/message', params: { data: 'retrying' } })],
])('replies amid %s that outrun the recorder are all stored', async (kind, unit) => {
  const flood = Buffer.from(unit.repeat(Math.ceil(MIB / unit.length)));
  // In one turn, so that the backlog never drains.
  const { report } = await record((write) => {
    for (let id = 0; id < 300; id++) {
      const text = Buffer.concat([flood, Buffer.from(reply(id) + unit)]);
      const cut = text.length - (id % 150);
      write('client', call(id));
      write('server', text.subarray(0, cut));
      write('server', text.subarray(cut));
    }
  });
  expect(report).toMatchObject({
    unrecordedBytes: 0,
    outcomes: { succeeded: 300 },
    frames: 300 * (flood.length / unit.length + 3),
  });
  expect(report.unstored[kind].bytes).toBeGreaterThan(280 * MIB);
});

test('a broken reply is stored though it is larger than the room for stray lines, but only once', async () => {
  const broken = `{"id":1,"result":{"text":"${'x'.repeat(9 * MIB)}\n`;
  const { report } = await record((write) => write('server', broken + broken));
  expect(report.unstored.stray).toEqual({ frames: 1, bytes: broken.length });
  expect(report.warnings).toContainEqual(expect.stringContaining('1 line held broken JSON'));
});

test.each([
  ['replies to no request', (id, text) => line({ id: 1000 + id, result: { text } })],
  ['requests that nobody answers', (id, text) => line({ id, method: 'ping', params: { text } })],
])('endless %s are counted, and the awaited reply is stored', async (_name, message) => {
  const flood = Array.from({ length: 1000 }, (_, id) => message(id, 'x'.repeat(30_000)));
  const { path, report } = await record((write) => {
    write('client', call(1));
    write('server', flood.join('') + reply('1'));
  });
  expect(statSync(path).size).toBeLessThan(17 * MIB);
  expect(report).toMatchObject({ frames: 1002, outcomes: { succeeded: 1 } });
  expect(report.unstored.unasked.frames).toBeGreaterThan(400);
});
