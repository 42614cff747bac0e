import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sourceOf, utf8 } from '../json/outline';
import { decodedBytes } from './json-string';
import { leavesOf } from './path-tree';
import { resultAnatomy } from './result-anatomy';

const RUNS = { seed: 7, numRuns: 300 };
const reply = (result) => utf8(`${JSON.stringify({ jsonrpc: '2.0', id: 1, result })}\n`);
const textReply = (text) => reply({ content: [{ type: 'text', text }] });
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const ascii = (json) =>
  json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
const leaf = (frame, path) => leavesOf(resultAnatomy(frame).tree).find((node) => node.path === path);

const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.json({ stringUnit: 'binary' }),
  fc.constant('\ud800"\n\udc00'),
);
const block = fc.oneof(
  fc.record({ text: anyText }),
  fc.record({ data: anyText }),
  fc.record({ resource: fc.record({ blob: anyText }) }),
  fc.jsonValue(),
);
const result = fc.record(
  {
    content: fc.array(block),
    contents: fc.array(block),
    messages: fc.array(fc.record({ content: block })),
    structuredContent: fc.jsonValue(),
  },
  { requiredKeys: [] },
);
const message = fc
  .tuple(result, fc.nat(2), fc.boolean(), fc.constantFrom('', '\n', '\r\n'))
  .map(([value, indent, escaped, ending]) => {
    const json = JSON.stringify({ id: 1, result: value }, null, indent);
    return utf8((escaped ? ascii(json) : json) + ending);
  });

function expectSums(node, size) {
  expect(node.bytes).toBeGreaterThanOrEqual(
    node.place.end - node.place.start > 0 && node.kind === 'value' ? node.place.end - node.place.start : 0,
  );
  expect(node.place.end).toBeLessThanOrEqual(size);
  if (node.children.length > 0) expect(sum(node.children.map(({ bytes }) => bytes))).toBe(node.bytes);
  for (const child of node.children) expectSums(child, size);
}

test('the parts, and the paths under each node, add up to the size of any frame', () => {
  fc.assert(
    fc.property(
      fc.oneof({ arbitrary: message, weight: 6 }, fc.json().map(utf8), fc.uint8Array()),
      (frame) => {
        const { parts, tree } = resultAnatomy(frame);
        expect(sum(Object.values(parts))).toBe(frame.length);
        expect(Math.min(...Object.values(parts))).toBeGreaterThanOrEqual(0);
        expect(tree.bytes).toBe(frame.length);
        expectSums(tree, frame.length);
      },
    ),
    RUNS,
  );
});

test('a string decodes as JSON.parse reads it, however it is escaped', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      for (const literal of [JSON.stringify(text), ascii(JSON.stringify(text))].map(utf8))
        expect(decodedBytes(literal, { start: 0, end: literal.length })).toEqual(utf8(text));
    }),
    RUNS,
  );
});

test.each([
  ['a tool', { content: [{ text: 'é"\n' }, { data: 'QUJD' }], structuredContent: { text: '\n' } }, 13],
  ['embedded resources', { content: [{ resource: { text: 'é"\n' } }, { resource: { blob: 'QUJD' } }] }, 0],
  ['a resource', { contents: [{ text: 'é"\n' }, { blob: 'QUJD' }] }, 0],
  ['a prompt', { messages: [{ content: { text: 'é"\n' } }, { content: [{ data: 'QUJD' }] }] }, 0],
])('splits the result of %s', (_name, value, structured) => {
  expect(resultAnatomy(reply(value)).parts).toMatchObject({ text: 4, escaping: 2, media: 4, structured });
});

test('folds the elements of JSON sent as text, and places the largest in the frame', () => {
  const frame = textReply(JSON.stringify([{ note: 'é\n' }, { note: 'longest' }, { id: 1 }], null, 2));
  const node = leaf(frame, 'result.content[].text › [].note');
  expect(node).toMatchObject({ part: 'text', count: 2, bytes: 40 });
  expect(sourceOf(frame, node.place)).toBe('\\"note\\": \\"longest\\"');
});

test('folds a great many keys, but not a heavy one among them', () => {
  const keys = Array.from({ length: 20_000 }, (_, index) => [`k${index}`, index]);
  const frame = reply({ structuredContent: { ...Object.fromEntries(keys), last: 'x'.repeat(50_000) } });
  expect(leaf(frame, 'result.structuredContent.*').count).toBe(19_900);
  expect(leaf(frame, 'result.structuredContent.last').bytes).toBe(50_009);
});

test('counts deep nesting without opening it', () => {
  const frame = textReply('['.repeat(100_000) + ']'.repeat(100_000));
  expect(leavesOf(resultAnatomy(frame).tree)[0].bytes).toBeGreaterThan(199_000);
});
