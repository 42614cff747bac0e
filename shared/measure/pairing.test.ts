import { expect, test } from 'vitest';
import { locate } from './location';
import {
  answer,
  ask,
  call,
  cancel,
  list,
  page,
  refuse,
  text,
  transcript,
  wire,
} from './transcript.test-support';

const pairs = ({ fold: { rows } }) => Array.from({ length: rows.length }, (_, row) => rows.pairRow(row));

test('ids differ by direction and type', () => {
  const session = transcript([
    call(1, 'a'),
    call('1', 'b'),
    '< {"jsonrpc":"2.0","id":1,"method":"ping"}',
    answer('1', text('b')),
    '> {"jsonrpc":"2.0","id":1,"result":{}}',
    answer(1, text('a')),
  ]);
  expect(pairs(session)).toEqual([5, 3, 4, 1, 2, 0]);
  expect(session.report.warnings).toEqual([]);
});

test('large integer ids keep their digits', () => {
  const ids = ['9007199254740992', '9007199254740993'];
  const session = transcript([
    ...ids.map((id) => `> {"jsonrpc":"2.0","id":${id},"method":"ping"}`),
    `< {"jsonrpc":"2.0","id":${ids[1]},"result":{}}`,
  ]);
  expect(pairs(session)).toEqual([null, 2, 1]);
  expect(session.fold.rows.id(2)).toBe(ids[1]);
});

test.each([
  [1, '1'],
  ['1', 1],
])('a reply to %j with id %j is paired and flagged', (asked, answered) => {
  const { report, tags } = transcript([call(asked, 'a'), answer(answered, text('x'))]);
  expect(tags(1)).toEqual(['delivered', 'id-type-changed']);
  expect(report.warnings).toEqual([expect.stringContaining('changed the type')]);
});

test('an answered id is retired, and free again', () => {
  const session = transcript([
    call(1, 'a'),
    answer(1, text('x')),
    answer(1, text('x')),
    call(1, 'b'),
    answer(1, text('y')),
    refuse(null),
  ]);
  expect(pairs(session)).toEqual([1, 0, null, 4, 3, null]);
  expect([session.tags(2), session.tags(5)]).toEqual([['orphan'], ['error', 'orphan']]);
  expect(session.report.outcomes).toMatchObject({ attempted: 2, succeeded: 2 });
});

test('an id used twice in flight pairs oldest first, unless the first was cancelled or lost in a gap', () => {
  const reply = answer(1, text('x'));
  expect(pairs(transcript([call(1, 'a'), call(1, 'b'), reply, reply]))).toEqual([2, 3, 0, 1]);
  expect(pairs(transcript([call(1, 'a'), cancel(1), call(1, 'b'), reply]))).toEqual([null, null, 3, 2]);
  const gap = transcript([call(1, 'a'), { type: 'gap', bytes: 5000 }, call(1, 'b'), reply]);
  expect(pairs(gap)).toEqual([null, 2, 1]);
  expect(gap.report).toMatchObject({ unrecordedBytes: 5000, warnings: [expect.stringContaining('partial')] });
});

test('over HTTP an id is unique within its scope', () => {
  const inScope = (scope, line) => ({ line, extra: { scope } });
  expect(
    pairs(
      transcript([
        inScope('a', call(1, 'a')),
        inScope('b', call(1, 'b')),
        inScope('b', answer(1, text('x'))),
      ]),
    ),
  ).toEqual([null, 2, 1]);
});

test('a reply has the method, tool, time and ratio of its call', () => {
  const [listing, reply] = [page(1, ['a']), answer(2, text('€😀'))];
  const { fold } = transcript([call(2, 'a'), list(1), reply, listing]);
  expect(fold.rows.get(2)).toEqual({
    row: 2,
    seq: 3,
    t: 30,
    from: 'server',
    kind: 'result',
    id: '2',
    method: 'tools/call',
    tool: 'a',
    bytes: wire(reply),
    ms: 20,
    pairRow: 0,
    ratio: wire(reply) / wire(listing),
    tags: ['delivered'],
  });
  expect(fold.rows.get(0)).toMatchObject({ ms: null, ratio: null, tags: [] });
});

test('a subscription is not hung, but another open request is', () => {
  const { tags } = transcript([ask(1, 'subscriptions/listen'), ask(2, 'ping')]);
  expect([tags(0), tags(1)]).toEqual([[], ['unanswered']]);
});

test('each element of a batch has its own span', () => {
  const [first, second] = [page(1, ['a']).slice(2), answer(2, text('é')).slice(2)];
  const { fold, report, read, tags } = transcript([
    `> [${list(1).slice(2)},${call(2, 'a').slice(2)}]`,
    { line: `< [${first}, ${second}]`, extra: { masked: [[first.length + 10, 2]] } },
  ]);
  expect(report).toMatchObject({
    frames: 2,
    declared: { bytes: first.length, toolCount: 1 },
    delivered: { max: Buffer.byteLength(second) },
  });
  const { offset, stored } = fold.rows.location(3);
  expect(read(offset, stored).toString()).toBe(second);
  expect([tags(2), tags(3)]).toEqual([
    ['declared', 'batch'],
    ['delivered', 'batch', 'masked'],
  ]);
});

test('an element of a cut frame is found in its head or its tail', () => {
  const frame = { wire: 1000, stored: 200, cut_at: 100 };
  expect(
    [undefined, [10, 50], [50, 900], [300, 100], [950, 40]].map((span) => locate(frame, 5000, span)),
  ).toEqual([
    { offset: 5000, stored: 200, cutAt: 100 },
    { offset: 5010, stored: 50 },
    { offset: 5050, stored: 100, cutAt: 50 },
    { offset: 5100, stored: 0, cutAt: 0 },
    { offset: 5150, stored: 40 },
  ]);
  expect(locate({ wire: 1000, stored: 0 }, 5000, [10, 50]).stored).toBe(0);
});

test('stray lines are rows, and stay out of the figures', () => {
  const reply = `${answer(1, text('x'))}\r`;
  const { report, fold, tags } = transcript([call(1, 'a'), '< ', '< > demo start', '< {"jsonrpc":', reply]);
  expect(report).toMatchObject({ stray: { frames: 3, bytes: 1 + 13 + 12 }, deliveredBytes: wire(reply) });
  expect(report.warnings).toEqual([
    expect.stringContaining('2 stray lines'),
    expect.stringContaining('broken JSON'),
  ]);
  expect([fold.rows.kind(2), tags(3)]).toEqual(['stray', ['broken-json']]);
});
