import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spreadOf } from './spread';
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
  transcript,
  wire,
} from './transcript.test-support';

const needsInput = (id, requestState?) =>
  answer(id, { resultType: 'input_required', inputRequests: {}, requestState });
const task = (status, more = {}) => ({ taskId: 'T', status, ...more });
const aboutTask = (id, method) => ask(id, method, { taskId: 'T' });
const legacyTask = [call(1, 'slow', {}, { task: {} }), answer(1, { task: task('working') })];
const modernTask = [call(1, 'slow'), answer(1, task('working', { resultType: 'task' }))];

test('only successes enter the distribution, and the rest keep their sizes', () => {
  const [good, bad, late] = [
    answer(1, text('ok')),
    answer(2, { ...text('x'.repeat(500)), isError: true }),
    answer(4, text('y'.repeat(900))),
  ];
  const { report, fold, tags } = transcript([
    call(1, 'a'),
    good,
    call(2, 'a'),
    bad,
    call(3, 'a'),
    refuse(3),
    call(4, 'a'),
    cancel(4),
    late,
    call(5, 'a'),
    cancel(1),
  ]);
  expect(report.outcomes).toEqual({ attempted: 5, succeeded: 1, errored: 2, unanswered: 1, cancelled: 1 });
  expect(report).toMatchObject({ delivered: spreadOf([wire(good)]), declared: null, ratio: null });
  expect(fold.calls.map((one) => one.returnedBytes)).toEqual([
    wire(good),
    wire(bad),
    wire(refuse(3)),
    wire(late),
    0,
  ]);
  expect([3, 5, 6, 8, 9].map(tags)).toEqual([['error'], ['error'], ['cancelled'], ['late'], ['unanswered']]);
  expect(fold.calls[0]).toMatchObject({
    argumentsBytes: 2,
    argumentsHash: sha256('{}'),
    payloadBytes: JSON.stringify(text('ok').content).length,
    ms: 10,
  });
});

test('calls are measured without reading a body', () => {
  const { reads, report } = transcript([call(1, 'a'), answer(1, text('x'))]);
  expect([reads, report.delivered.n]).toEqual([[], 1]);
});

test('rounds are one call, of which only the last is delivered', () => {
  const last = answer(3, text('done'));
  const { fold, report, tags } = transcript([
    call(1, 'ask'),
    needsInput(1, 's1'),
    call(2, 'ask', {}, { requestState: 's1' }),
    needsInput(2),
    call(3, 'ask', {}, { inputResponses: {} }),
    last,
  ]);
  expect(fold.calls).toMatchObject([
    { rounds: 3, outcome: 'succeeded', ms: 50, requestRow: 0, resultRow: 5 },
  ]);
  expect(report.deliveredBytes).toBe(wire(last));
  expect([1, 2, 4].map(tags)).toEqual([['input-required'], [], ['inferred']]);
});

test('calls that share a state are told apart by their arguments', () => {
  const { fold } = transcript([
    call(1, 'ask', { n: 1 }),
    call(2, 'ask', { n: 2 }),
    needsInput(1, 's'),
    needsInput(2, 's'),
    call(3, 'ask', { n: 1 }, { requestState: 's' }),
    answer(3, text('x')),
  ]);
  expect(fold.calls.map((one) => one.outcome)).toEqual(['succeeded', 'unanswered']);
});

test('a legacy task is delivered by its first tasks/result', () => {
  const result = answer(3, text('report'));
  const { fold, report } = transcript([
    ...legacyTask,
    aboutTask(2, 'tasks/get'),
    answer(2, task('completed')),
    aboutTask(3, 'tasks/result'),
    result,
    aboutTask(4, 'tasks/result'),
    answer(4, text('report')),
  ]);
  expect(report).toMatchObject({ deliveredBytes: wire(result), outcomes: { attempted: 1, succeeded: 1 } });
  expect(fold.rows.get(5)).toMatchObject({
    tool: 'slow',
    method: 'tasks/result',
    tags: ['delivered', 'task'],
  });
});

test('a modern task is delivered by the first frame that nests its result', () => {
  const done = task('completed', { result: text('report') });
  const { report, fold } = transcript([
    ...modernTask,
    aboutTask(2, 'tasks/update'),
    answer(2, {}),
    push('notifications/tasks', done),
    aboutTask(3, 'tasks/get'),
    answer(3, done),
  ]);
  expect(report.delivered).toEqual(spreadOf([wire(push('notifications/tasks', done))]));
  expect(fold.calls).toMatchObject([
    { resultRow: 4, payloadBytes: JSON.stringify(text('report').content).length },
  ]);
});

test.each([
  [
    'a nested error',
    [...modernTask, aboutTask(2, 'tasks/get'), answer(2, task('failed', { error: { code: -1 } }))],
    'errored',
    3,
  ],
  [
    'a failed status alone',
    [...legacyTask, push('notifications/tasks/status', task('failed'))],
    'errored',
    2,
  ],
  [
    'a failed status, then its error',
    [
      ...legacyTask,
      push('notifications/tasks/status', task('failed')),
      aboutTask(2, 'tasks/result'),
      refuse(2),
    ],
    'errored',
    4,
  ],
  ['tasks/cancel', [...modernTask, aboutTask(2, 'tasks/cancel'), answer(2, {})], 'cancelled', null],
  ['a refused poll', [...modernTask, aboutTask(2, 'tasks/get'), refuse(2)], 'unanswered', null],
  [
    'an abandoned fetch',
    [...legacyTask, aboutTask(2, 'tasks/result'), cancel(2), answer(2, text('x'))],
    'unanswered',
    null,
  ],
])('a task that ends with %s', (_name, lines, outcome, resultRow) => {
  expect(transcript(lines).fold.calls).toMatchObject([{ outcome, resultRow }]);
});

test.each([
  ['2026-07-28', 'cancelled'],
  [undefined, 'unanswered'],
])('a closed HTTP stream with _meta revision %s leaves its call %s', (revision, outcome) => {
  const line = call(1, 'a', {}, { _meta: { 'io.modelcontextprotocol/protocolVersion': revision } });
  const { fold } = transcript([
    { line, extra: { exchange: 7 } },
    { type: 'http', exchange: 7, phase: 'aborted' },
  ]);
  expect(fold.calls[0].outcome).toBe(outcome);
});

test('whatever the traffic, the running figures equal a count of the calls', () => {
  const id = fc.constantFrom(1, 2, '1');
  const status = fc.constantFrom('working', 'completed', 'failed', 'cancelled');
  const line = fc
    .tuple(id, fc.constantFrom('a', 'b'), status, fc.nat(40), fc.nat(17))
    .map(
      ([id, tool, status, size, choice]) =>
        [
          call(id, tool),
          call(id, tool),
          call(id, tool, {}, { requestState: 's' }),
          answer(id, text('x'.repeat(size))),
          answer(id, text('y')),
          answer(id, { isError: true }),
          refuse(id),
          cancel(id),
          needsInput(id, 's'),
          answer(id, { task: task(status) }),
          aboutTask(id, 'tasks/get'),
          aboutTask(id, 'tasks/result'),
          aboutTask(id, 'tasks/cancel'),
          answer(id, task(status, { result: text('z') })),
          push('notifications/tasks', task(status)),
          list(id),
          page(id, [tool]),
          { type: 'gap', bytes: 1 },
        ][choice],
    );
  fc.assert(
    fc.property(fc.array(line, { maxLength: 60, size: 'max' }), (lines) => {
      const { fold, add } = transcript([]);
      for (const next of lines) {
        add(next);
        const { attempted, succeeded, errored, unanswered, cancelled } = fold.report('live').outcomes;
        expect(attempted).toBe(succeeded + errored + unanswered + cancelled);
      }
      const report = fold.report('ended');
      for (const { name, outcomes, delivered } of [{ ...report, name: null }, ...report.tools]) {
        const calls = fold.calls.filter(({ tool }) => name === null || tool === name);
        const having = (outcome) => calls.filter((one) => outcome === 'attempted' || one.outcome === outcome);
        for (const outcome of Object.keys(outcomes)) expect(outcomes[outcome]).toBe(having(outcome).length);
        expect(delivered).toEqual(spreadOf(having('succeeded').map((one) => one.returnedBytes)));
      }
      const rows = Array.from({ length: fold.rows.length }, (_, row) => row);
      expect(rows.filter((row) => fold.rows.hasTag(row, 'delivered'))).toHaveLength(
        report.outcomes.succeeded,
      );
    }),
    { seed: 1, numRuns: 200 },
  );
});
