import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import fc from 'fast-check';
import { beforeEach, expect, test, vi } from 'vitest';
import { buildBudget } from '../../shared/measure/budget';
import { failedCalls } from '../../shared/measure/call-failure';
import { SessionFold } from '../../shared/measure/session-fold';
import {
  answer,
  ask,
  call,
  cancel,
  list,
  page,
  push,
  refuse,
  sha256,
  text,
} from '../../shared/measure/transcript.test-support';
import { readFrameFacts } from '../../shared/protocol/facts';
import { scratchFolder } from '../../tests/support/cli';
import { SampleRecording, typicalRecording, writeOld } from '../recording/sample-recording.test-support';
import { sweepIndexes } from './index-cache';
import { OpenSession } from './open-session';

let home, path;
const folder = () => join(home, 'cache/index');
const indexes = () => (existsSync(folder()) ? readdirSync(folder()).map((name) => join(folder(), name)) : []);

beforeEach(() => {
  home = scratchFolder();
  path = join(scratchFolder(), 'sample.wbrec');
  vi.stubEnv('WEIGHBRIDGE_HOME', home);
});

/** Every figure, and how many records had to be read for them. From 0 rows all is stored, and from Infinity nothing. */
async function open(indexedFromRows = 0) {
  const add = vi.spyOn(SessionFold.prototype, 'add');
  const session = new OpenSession(path, indexedFromRows);
  await session.refresh();
  const { fold } = session;
  const rows = Array.from({ length: fold.rows.length }, (_, row) => row);
  const figures = {
    report: session.report(),
    summary: session.summary(),
    calls: session.calls(),
    rows: rows.map((row) => [
      fold.rows.get(row),
      fold.rows.location(row),
      fold.exchanges.get(fold.rows.exchange(row)),
    ]),
    budget: buildBudget(fold),
    log: fold.log(100),
    failures: failedCalls(session, 100),
  };
  const records = add.mock.calls.length;
  add.mockRestore();
  session.close();
  await session.cache.saving;
  return { figures, records, fold };
}

const fresh = async () => (await open(Infinity)).figures;

const id = fc.constantFrom(1, 2, 3, '1', 'a');
const tool = fc.constantFrom('read', 'write');
const task = (status, more = {}) => ({ taskId: 'T', status, ...more });
const line = fc.oneof(
  { weight: 6, arbitrary: fc.tuple(id, tool, fc.nat(2)).map(([id, tool, n]) => call(id, tool, { n })) },
  { weight: 4, arbitrary: fc.tuple(id, fc.nat(400)).map(([id, size]) => answer(id, text('x'.repeat(size)))) },
  {
    weight: 8,
    arbitrary: fc.tuple(id, tool).chain(([id, tool]) =>
      fc.constantFrom(
        refuse(id),
        cancel(id),
        list(id),
        list(id, 'next'),
        page(id, [tool], 'next'),
        page(id, [tool]),
        ask(id, 'initialize', {
          protocolVersion: '2025-06-18',
          clientInfo: { name: 'host', version: '1' },
        }),
        answer(id, { serverInfo: { name: 'notes', version: '1' }, instructions: 'You must call read.' }),
        answer(id, { resultType: 'input_required', requestState: 's' }),
        call(id, tool, { n: 0 }, { requestState: 's', inputResponses: {} }),
        answer(id, { task: task('working') }),
        ask(id, 'tasks/result', { taskId: 'T' }),
        push('notifications/tasks/status', task('failed')),
        push('notifications/message', { level: 'info', data: 'Hello' }),
        '< A banner',
      ),
    ),
  },
);
const exchange = fc.integer({ min: 1, max: 3 });
const step = fc.oneof(
  { weight: 10, arbitrary: fc.record({ line, exchange: fc.option(exchange, { nil: undefined }) }) },
  {
    weight: 2,
    arbitrary: fc.record({
      type: fc.constant('http'),
      exchange,
      phase: fc.constantFrom('request', 'response', 'end', 'aborted'),
      status: fc.constantFrom(200, 401, 500),
    }),
  },
  fc.constantFrom(
    { type: 'stderr', wire: 5, body: 'Oops\n' },
    { type: 'gap', bytes: 9 },
    { type: 'note', level: 'warning', text: 'Slow' },
    { type: 'exit', code: 1, signal: null },
    { type: 'unstored', kind: 'logs', frames: 2, bytes: 70 },
  ),
);

function recordingOf(steps) {
  const recording = new SampleRecording();
  steps.forEach(({ line, body, ...record }, index) => {
    const t = index * 1.5;
    if (!line) return recording.add({ ...record, t }, body);
    const frame = Buffer.from(`${line.slice(2)}\n`);
    const from = line[0] === '>' ? 'client' : 'server';
    recording.add(
      { type: 'frame', t, seq: index, from, wire: frame.length, ...record, ...readFrameFacts(frame, sha256) },
      frame,
    );
  });
  return recording.seal();
}

test('a session that is cut anywhere, stored and then grown has the figures of one that is read afresh', async () => {
  const cuts = fc.array(fc.nat(1000), { minLength: 1, maxLength: 2 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(step, { minLength: 5, maxLength: 60, size: 'max' }),
      cuts,
      fc.boolean(),
      async (steps, cuts, isLive) => {
        const { bytes, pieces } = recordingOf(steps);
        const ends = [...cuts.toSorted((a, b) => a - b), 1000].map(
          (cut) => pieces[0].length + Math.round(((bytes.length - pieces[0].length) * cut) / 1000),
        );
        rmSync(folder(), { recursive: true, force: true });
        writeFileSync(path, '');
        let records = 0;
        for (const end of ends) {
          appendFileSync(path, bytes.subarray(statSync(path).size, end));
          if (!isLive) utimesSync(path, 1000, 1000);
          const [cached, afresh] = [await open(), await open(Infinity)];
          expect(cached.figures).toEqual(afresh.figures);
          expect(JSON.stringify(cached.fold, spelt)).toBe(JSON.stringify(afresh.fold, spelt));
          records += cached.records;
        }
        // A live session is stored only now and then, so some of it may be read twice.
        if (!isLive) expect(records).toBe(pieces.length - 1);
        expect(await open()).toMatchObject({ records: 0, figures: await fresh() });
      },
    ),
    { numRuns: 30 },
  );
});

/** For comparing all that two folds hold, pending requests included. */
const spelt = (_key, value) => (value instanceof Map || value instanceof Set ? [...value] : value);

test('a live session goes on from its index, and a pending request gets its reply', async () => {
  const recording = typicalRecording().request(9, 'slow');
  writeFileSync(path, recording.bytes);
  expect((await open()).figures.report).toMatchObject({ state: 'live', outcomes: { unanswered: 1 } });
  appendFileSync(path, recording.result(9, 'At last').pieces.at(-1));
  expect(await open()).toMatchObject({
    records: 1,
    figures: { report: { outcomes: { unanswered: 0, succeeded: 3 } } },
  });
});

const RECORDS = typicalRecording().seal().pieces.length - 1;

async function stored() {
  writeOld(path, typicalRecording().seal().bytes);
  await open();
  return indexes()[0];
}

test('an index that is damaged or cut anywhere is dropped, and made again', async () => {
  const index = await stored();
  const [whole, figures] = [readFileSync(index), await fresh()];
  await fc.assert(
    fc.asyncProperty(fc.nat(whole.length - 1), fc.boolean(), async (at, isCut) => {
      writeFileSync(
        index,
        isCut ? whole.subarray(0, at) : whole.map((byte, place) => (place === at ? byte ^ 1 : byte)),
      );
      expect(await open()).toMatchObject({ records: RECORDS, figures });
      expect((await open()).records).toBe(0);
    }),
    { numRuns: 20 },
  );
});

test.each([
  ['this', '__BUILD_HASH__', 0],
  ['another', '__OTHER_HASH__', RECORDS],
])('an index from %s build', async (_which, build, records) => {
  const index = await stored();
  const bytes = Buffer.from(readFileSync(index, 'latin1').replace('__BUILD_HASH__', build), 'latin1');
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  writeFileSync(index, bytes);
  expect((await open()).records).toBe(records);
});

const edited = () => readFileSync(path, 'utf8').replace('"tool":"read_dir"', '"tool":"read_DIR"');

test.each([
  ['edited, with its size and date put back', () => writeFileSync(path, edited())],
  ['replaced', () => renameSync(writeOld(`${path}.new`, edited()), path)],
  ['edited and grown', () => writeFileSync(path, `${edited()}more\n`)],
  ['cut', () => writeFileSync(path, readFileSync(path).subarray(0, 1500))],
])('a recording that was %s is read afresh', async (_how, change) => {
  await stored();
  const { atime, mtime } = statSync(path);
  const before = await fresh();
  change();
  utimesSync(path, atime, mtime);
  const { figures } = await open();
  expect(figures).toEqual(await fresh());
  expect(figures).not.toEqual(before);
});

test('a recording that was only touched keeps its index', async () => {
  await stored();
  utimesSync(path, 1000, 1000);
  expect((await open()).records).toBe(0);
});

test('an index is its owner’s alone, holds no result, and goes with its recording', async () => {
  const index = await stored();
  if (process.platform !== 'win32')
    expect([folder(), index].map((each) => statSync(each).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(readFileSync(index, 'latin1')).not.toContain('xxxx');
  sweepIndexes();
  expect(indexes()).toEqual([index]);
  rmSync(path);
  sweepIndexes();
  expect(indexes()).toEqual([]);
});

test('a small session gets no index, and a home that cannot be written costs only time', async () => {
  writeOld(path, typicalRecording().seal().bytes);
  const { figures } = await open(9);
  expect(indexes()).toEqual([]);
  rmSync(join(home, 'cache'), { recursive: true, force: true });
  writeFileSync(join(home, 'cache'), '');
  await open();
  expect(await open()).toMatchObject({ records: RECORDS, figures });
});
