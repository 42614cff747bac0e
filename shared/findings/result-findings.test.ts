import fc from 'fast-check';
import { expect, test } from 'vitest';
import { utf8 } from '../json/outline';
import { resultFindings } from './result-findings';

const reply = (texts, structuredContent) =>
  utf8(
    `${JSON.stringify({ jsonrpc: '2.0', id: 1, result: { content: texts.map((text) => ({ type: 'text', text })), structuredContent } })}\n`,
  );
const saved = (bytes, kind) => resultFindings(bytes).find((finding) => finding.kind === kind)?.savedBytes;
const rows = Array.from({ length: 60 }, (_, id) => ({ id, name: `row "${id}" é`, open: true }));

test('a file held as a string inside structuredContent is about half a repeat', () => {
  const text = 'a line\n'.repeat(150_000);
  const bytes = reply([text], { content: text });
  expect(resultFindings(bytes)).toMatchObject([
    {
      kind: 'sent-twice',
      text: expect.stringMatching(/^About half of this reply is a repeat: /),
      savedBytes: bytes.length - reply([text]).length,
    },
  ]);
});

test('the layout of a repeated file is not counted as a repeat', () => {
  const text = JSON.stringify({ rows }, null, 8);
  const twice = resultFindings(reply([text], { content: text })).find(({ kind }) => kind === 'sent-twice');
  expect(twice.text).toMatch(/^About half of this reply is a repeat: /);
});

test.each([
  ['another layout and order', [JSON.stringify({ b: 1, rows }, null, 2)], { rows, b: 1 }],
  ['a block for each item', rows.map((row) => JSON.stringify(row)), { result: rows }],
])('equal data is a repeat: %s', (_, texts, data) => {
  const once = reply(texts.map((text) => JSON.stringify(JSON.parse(text))));
  expect(saved(reply(texts, data), 'sent-twice')).toBe(reply(texts, data).length - once.length);
});

test('a bare list keeps its wrapper, without which Gemini CLI would refuse it', () => {
  const sent = reply([JSON.stringify(rows)], { result: rows });
  const { savedBytes, losers } = resultFindings(sent).find(({ kind }) => kind === 'sent-twice');
  expect([savedBytes, losers]).toEqual([sent.length - reply([JSON.stringify({ result: rows })]).length, []]);
});

test('other data, prose and broken frames give nothing', () => {
  expect(resultFindings(reply([JSON.stringify({ rows, b: 1 })], { rows, b: 2 }))).toEqual([]);
  expect(resultFindings(reply(['{ not   json '.repeat(500)]))).toEqual([]);
  expect(resultFindings(utf8('{"result":{"content":['))).toEqual([]);
});

test('savings equal the difference from the smaller reply, however it is escaped', () => {
  const asUnicode = (bytes) =>
    utf8(new TextDecoder().decode(bytes).replace(/\\./g, (pair) => (pair === '\\"' ? '\\u0022' : pair)));
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 2 }), fc.boolean(), (extra, unicode) => {
      const wire = (data, indent) =>
        (unicode ? asUnicode : (same) => same)(reply([JSON.stringify(data, null, indent)]));
      const data = { extra, rows };
      expect(saved(wire(data, 4), 'pretty-printed')).toBe(wire(data, 4).length - wire(data).length);
      const heavy = { extra, rows: rows.map((row) => ({ body: 'a "b" \\ \n'.repeat(40), ...row })) };
      expect(resultFindings(wire(heavy))).toMatchObject([
        { path: 'rows[].body', savedBytes: wire(heavy).length - wire(data).length },
      ]);
    }),
    { seed: 5, numRuns: 30 },
  );
});
