import { expect, test } from 'vitest';
import { answer, ask, call, list, page, refuse, text, transcript, wire } from './transcript.test-support';

const declared = (lines) => transcript(lines).report.declared;

test.each(['p2', ''])('pages linked by the cursor %j add up', (cursor) => {
  const [first, second] = [page(1, ['a'], cursor), page(2, ['b'], null)];
  const bytes = wire(first) + wire(second);
  expect(declared([list(1), first, list(2, cursor), second])).toEqual({
    bytes,
    toolCount: 2,
    pages: 2,
    partial: false,
    listings: 1,
    trafficBytes: bytes,
    row: 1,
  });
});

test('a new listing replaces the old one, even unfinished, but an error does not', () => {
  const [old, fresh] = [page(1, ['a', 'b']), page(3, ['c'], 'more')];
  const lines = [list(1), old, list(2), refuse(2), list(3)];
  expect(declared(lines)).toMatchObject({ bytes: wire(old), partial: false, listings: 1 });
  const { report } = transcript([...lines, fresh]);
  expect(report.declared).toMatchObject({
    bytes: wire(fresh),
    toolCount: 1,
    partial: true,
    listings: 2,
    trafficBytes: wire(old) + wire(fresh),
  });
  expect(report.warnings).toEqual([expect.stringContaining('last page')]);
  expect(declared([list(1), refuse(1)])).toBeNull();
});

test.each(['same', ''])('the stuck cursor %j counts each tool once', (cursor) => {
  const { report } = transcript(
    [1, 2, 3, 4].flatMap((id) => [list(id, id > 1 ? cursor : undefined), page(id, ['a', 'b'], cursor)]),
  );
  const bytes = wire(page(1, ['a', 'b'], cursor));
  expect(report.declared).toMatchObject({
    bytes,
    toolCount: 2,
    partial: true,
    listings: 1,
    trafficBytes: 4 * bytes,
  });
  expect(report.warnings).toEqual([expect.stringContaining('repeated a cursor')]);
});

test('two listings at once do not double the size', () => {
  const lines = [
    list(1),
    list(2),
    page(1, ['a'], 'p'),
    page(2, ['a'], 'p'),
    list(3, 'p'),
    list(4, 'p'),
    page(3, ['b']),
    page(4, ['b']),
  ];
  expect(declared(lines)).toMatchObject({ bytes: wire(lines[2]) + wire(lines[6]), pages: 2, partial: false });
});

test('a listing joined midway is partial; one begun with an empty cursor is not', () => {
  expect(['p2', ''].map((cursor) => declared([list(1, cursor), page(1, ['b'])]).partial)).toEqual([
    true,
    false,
  ]);
});

test('a listing stops at 1,000 pages', () => {
  const lines = Array.from({ length: 1002 }, (_, id) => [
    list(id, id ? `c${id}` : undefined),
    page(id, [`t${id}`], id < 1001 ? `c${id + 1}` : null),
  ]);
  expect(declared(lines.flat())).toMatchObject({ pages: 1000, toolCount: 1000, partial: true, listings: 1 });
});

test('a tool has its own span, flags and verdict, and unlisted tools come last', () => {
  const json = '{ "name":"get_note", "description":"You must say \\u00e9", "max":9007199254740993 }';
  const { report } = transcript([
    call(2, 'other'),
    list(1),
    `< \uFEFF{"jsonrpc":"2.0","id":1,"result":{"tools":[${json},null,{"name":5}]}}`,
  ]);
  expect(report.tools).toMatchObject([
    {
      name: 'get_note',
      bytes: json.length,
      definitionJson: json,
      censusFlags: ['you-must'],
      flags: [{ text: 'You must' }],
      autoCall: { allowed: true },
    },
    { name: 'other', bytes: 0, definition: null, outcomes: { unanswered: 1 } },
  ]);
});

test('a listing that cannot be read, or is nested too deep, is still counted', () => {
  expect(declared([list(1), answer(1, {})])).toMatchObject({
    bytes: wire(answer(1, {})),
    toolCount: 0,
    partial: true,
  });
  const json = `{"name":"deep","inputSchema":${'['.repeat(20_000)}${']'.repeat(20_000)}}`;
  const { report } = transcript([list(1), `< {"id":1,"result":{"tools":[${json}]}}`]);
  expect(structuredClone(report).tools).toMatchObject([
    { name: 'deep', bytes: json.length, definitionJson: json },
  ]);
});

test('a report is a snapshot, and an unchanged tool is not described again', () => {
  const { fold, add, report } = transcript([list(1), page(1, ['a', 'b']), call(2, 'a')]);
  add(answer(2, text('x')));
  const later = fold.report('live');
  expect([report, later].map(({ tools }) => tools[0].outcomes.succeeded)).toEqual([0, 1]);
  expect(later.tools[1]).toBe(report.tools[1]);
  expect(later.ratio.max).toBe(later.delivered.max / later.declared.bytes);
});

test('other lists declare nothing', () => {
  expect(declared([ask(1, 'prompts/list'), page(1, ['a'])])).toBeNull();
});
