import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { getPriority } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { RecordingReader } from '../electron/recording/reader';
import { startRecorder } from '../electron/recording/recorder';
import { verifyRecording } from '../electron/recording/verify';
import { scratchFolder } from './support/cli';
import { fixture } from './support/paths';

const HEADER = { label: 'a', origin: 'run', transport: 'stdio', redacted: true, bodies: true };
const CALL = '{"id":2,"method":"tools/call","params":{"name":"t","arguments":{"q":"canary-1111 €"}}}\n';
const start = ({ header, ...options } = {}) =>
  startRecorder({
    header: { ...HEADER, ...header },
    secretValues: ['canary-1111'],
    onWarning() {},
    ...options,
  });

function read(path) {
  const file = readFileSync(path);
  const reader = new RecordingReader(path);
  const records = [];
  while (
    reader.readSome((record, at) =>
      records.push({ ...record, t: 0, body: file.toString('utf8', at, at + (record.stored ?? 0)) }),
    )
  );
  reader.close();
  return (type) => records.filter((record) => record.type === type);
}

async function record(chunks, options) {
  const recorder = start(options);
  for (const [stream, chunk] of chunks) recorder.observe(stream, Buffer.from(chunk));
  await recorder.close();
  expect((await verifyRecording(recorder.path)).status).toBe('intact');
  expect(readFileSync(recorder.path, 'utf8')).not.toContain('canary');
  return read(recorder.path);
}

test('any chunking gives the same records', async () => {
  const bytes = Buffer.from(`banner\r\n${CALL}{"id":canary-1111`);
  const recordInPieces = async (cuts) => {
    const pieces = [0, ...cuts].map((at, index) => bytes.subarray(at, cuts[index]));
    const of = await record(
      pieces.flatMap((piece) => [
        ['client', piece],
        ['stderr', piece],
      ]),
    );
    return {
      frames: of('frame'),
      stderr: of('stderr')
        .map(({ body }) => body)
        .join(''),
    };
  };
  const whole = await recordInPieces([]);
  expect(whole.frames).toMatchObject([
    { stray: 'text' },
    { messages: [{ id: '2', args_masked: true }] },
    { unterminated: true },
  ]);
  expect(whole.stderr).toBe(bytes.toString().replaceAll('canary-1111', '*'.repeat(11)));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(bytes.length)), async (cuts) => {
      expect(await recordInPieces(cuts.sort((a, b) => a - b))).toEqual(whole);
    }),
    { numRuns: 8 },
  );
});

test('a frame over the limit is cut, but counted and paired', async () => {
  const content = JSON.stringify([{ text: 'x"'.repeat(50_000) }, ...Array(60_000).fill({ n: 1 })]);
  const line = `{"result":{"content":${content},"isError":true},"id":7}\n`;
  const of = await record(
    line.match(/[^]{1,9999}/g).map((piece) => ['server', piece]),
    { limits: { frameBytes: 50_000 } },
  );
  expect(of('frame')).toMatchObject([
    {
      wire: line.length,
      cut_at: expect.any(Number),
      messages: [{ id: '7', outcome: 'tool-error', payload: content.length }],
    },
  ]);
  expect(of('frame')[0].body).toMatch(/^\{"result".*"id":7\}\n$/);
});

test('a full backlog leaves a gap, and recording resumes at the next line', async () => {
  const of = await record(
    [
      ['client', 'ab'],
      ['client', 'x'.repeat(2000)],
      ['client', `cd\n${CALL}`],
    ],
    { limits: { backlogBytes: 1000 } },
  );
  expect(of('gap').reduce((sum, gap) => sum + gap.bytes, 0)).toBe(2005);
  expect(of('frame')).toMatchObject([{ messages: [{ id: '2' }] }]);
});

test('without bodies only listings are stored, also out of a batch', async () => {
  const of = await record(
    [
      ['client', `{"id":1,"method":"tools/list"}\n${CALL}`],
      ['server', '[{"id":2,"result":{"content":["private"]}},{"id":1,"result":{"tools":[]}}]\n'],
      ['stderr', 'private\n'],
    ],
    { header: { bodies: false } },
  );
  expect(of('frame')[1]).toMatchObject({ stored: 0, messages: [{ tool: 't' }] });
  expect(JSON.parse(of('frame')[2].body)).toEqual([{ id: 1, result: { tools: [] } }]);
  expect(of('stderr')).toMatchObject([{ wire: 8, stored: 0 }]);
});

test.runIf(process.platform === 'linux')(
  'writes while open, for its owner alone, at a lower priority',
  async () => {
    const before = getPriority();
    const recorder = start();
    recorder.observe('stderr', Buffer.from('a line\n'));
    await vi.waitFor(() => expect(read(recorder.path)('stderr')).toHaveLength(1), 30_000);
    expect(statSync(recorder.path).mode & 0o777).toBe(0o600);
    expect(getPriority()).toBe(before);
    expect(readdirSync('/proc/self/task').map((thread) => getPriority(Number(thread)))).toContain(
      Math.max(15, before),
    );
    await recorder.close();
  },
);

test('an unwritable folder gives one warning', async () => {
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, '');
  vi.stubEnv('WEIGHBRIDGE_HOME', file);
  const onWarning = vi.fn();
  const recorder = start({ onWarning });
  vi.unstubAllEnvs();
  await recorder.ready;
  recorder.observe('client', Buffer.from(CALL));
  await recorder.close();
  expect(onWarning.mock.calls).toEqual([[expect.stringContaining('ENOTDIR')]]);
});

test('a version 1 recording opens', async () => {
  const path = fixture('formats/recording-v1.wbrec');
  expect((await verifyRecording(path)).status).toBe('intact');
  expect(read(path)('frame')).toHaveLength(14);
});

test('a secret in a call’s arguments is masked where the server quotes it without its name', async () => {
  const params = { name: 't', arguments: { password: 'canary"2222é', city: 'Antwerp 2000' } };
  const quote = `No entry for ${params.arguments.password} in Antwerp 2000`;
  const line = (message) => `${JSON.stringify(message)}\n`;
  const recorded = await record([
    ['client', line({ id: 2, method: 'tools/call', params })],
    ['stderr', `${quote}\n`],
    ['server', line({ id: 2, error: { code: 1, message: quote } })],
  ]);
  for (const { body } of [recorded('stderr')[0], recorded('frame')[1]])
    expect(body).toMatch(/No entry for \*+ in Antwerp 2000/);
});
