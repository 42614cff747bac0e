import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ResultDocument } from './document';

const VIEW = {
  plain: false,
  columns: 60,
  imageRows: 4,
  folded: false,
  folds: {},
  query: '',
  match: 0,
  host: null,
};
const text = (value) => ({ type: 'text', text: value });
const ofJson = (result) => ResultDocument.ofMessage(Buffer.from(`{"id":1,"result":${result}}`));
const of = (...content) => ofJson(JSON.stringify({ content }));
const rowsOf = (document, view) => document.page({ ...VIEW, ...view }, 0, 100_000).rows;
const said = (row, keep = () => true) =>
  row.pieces
    .filter(keep)
    .map((piece) => piece.text)
    .join('');
const shown = (document, view) => rowsOf(document, view).map((row) => said(row));
/** As Python writes it. */
const ascii = (value) =>
  JSON.stringify(value).replace(
    /[^\0-\x7f]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

function found(document, query, match = 0) {
  const { open, position } = document.locate({ ...VIEW, query, match }, 'match');
  const folds = Object.fromEntries(open.map((id) => [id, 'open']));
  const { rows, matches } = document.page({ ...VIEW, query, match, folds }, position, 1);
  return { matches, path: rows[0].path, marked: said(rows[0], (piece) => piece.match === 'current') };
}

it('reads 5,000 blocks as one list, with other blocks in their places', () => {
  const names = Array.from({ length: 5000 }, (_, at) => text(`file-${at}`));
  const image = { type: 'image', mimeType: 'image/png', data: 'AAAA' };
  const document = of(...names, image, { type: 'resource', resource: { uri: 'a://b', text: 'one\r\ntwo' } });
  const { rows, total, groups } = document.page(VIEW, 4999, 100);
  expect(rows.map((row) => said(row).trim())).toEqual([
    'file-4999',
    'image image/png',
    '',
    '',
    '',
    '',
    'resource a://b',
    'one',
    'two',
  ]);
  expect(rows[0]).toMatchObject({ block: { number: 4999 }, bytes: JSON.stringify(names[4999]).length });
  expect(rows[2].image).toEqual({ mimeType: 'image/png', position: 5001 });
  expect([total, groups[0].count]).toEqual([5008, 5000]);
  expect(document.value(rows[2].id)).toBe('AAAA');
  expect(document.value(null)).toMatch(/^file-0\nfile-1\n.*file-4999\none\r\ntwo$/s);
});

it('keeps a big integer’s digits, opens JSON inside a string, and weighs each node on the wire', () => {
  const json = String.raw`{"id":9007199254740993,"a b":"{\"n\":1e400,\"s\":\"\\u00e9\"}"}`;
  const document = of(text(json));
  const rows = rowsOf(document);
  expect(shown(document)).toEqual([
    '{2 keys}',
    '"id": 9007199254740993',
    '"a b": JSON in a string {2 keys}',
    '"n": 1e400',
    '"s": "é"',
  ]);
  expect(rows[3].bytes).toBe(String.raw`\\\"n\\\":1e400`.length);
  expect(rows[4].path).toBe('content[0].text › ["a b"] › s');
  expect([1, 4].map((at) => document.value(rows[at].id))).toEqual(['9007199254740993', 'é']);
  expect(shown(document, { plain: true, columns: 200 })).toEqual([json]);
});

it('opens the way to the heavy part, and shows a long array in ranges', () => {
  const items = Array.from({ length: 2500 }, (_, id) => ({ id }));
  const document = of(text(JSON.stringify({ meta: { a: 1 }, items })));
  const rows = rowsOf(document);
  expect(rows.slice(0, 5).map((row) => said(row))).toEqual([
    '{2 keys}',
    '"meta": {"a": 1}',
    '"items": [2,500 items]',
    '0 … 999',
    '0: {"id": 0}',
  ]);
  expect(JSON.parse(document.value(rows.at(-1).id))).toEqual(items.slice(2000));
  expect(found(document, '"id": 2499')).toMatchObject({
    matches: 1,
    path: 'content[0].text › items[2499].id',
  });
});

it('finds text in any case and however it is escaped, but not inside an escape', () => {
  const document = of(
    text(ascii({ pad: 'x'.repeat(3000), deep: [ascii({ name: 'CAFÉ 🚚' })], lines: 'a\nb', dir: 'C:\\nb' })),
  );
  expect(found(document, 'café 🚚')).toEqual({
    matches: 1,
    path: 'content[0].text › deep[0] › name',
    marked: 'CAFÉ 🚚',
  });
  expect(found(document, 'nb')).toEqual({ matches: 1, path: 'content[0].text › dir', marked: 'nb' });
  expect(document.locate({ ...VIEW, query: 'absent' }, 'match')).toBeNull();
});

it('lands on every match of any JSON, in order', () => {
  fc.assert(
    fc.property(
      fc.array(fc.jsonValue({ stringUnit: 'grapheme' }), { minLength: 1, maxLength: 5 }),
      (values) => {
        const document = of(text(ascii(values.map((value) => [value, ascii([value, '¤¤'])]))));
        values.forEach((_, at) =>
          expect(found(document, '¤¤', at)).toEqual({
            matches: values.length,
            path: `content[0].text › [${at}][1] › [1]`,
            marked: '¤¤',
          }),
        );
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

it('wraps any text without losing a character', () => {
  const texts = fc.string({
    unit: fc.constantFrom(...'ab \n日é🚚'),
    minLength: 1,
    maxLength: 300,
    size: 'max',
  });
  fc.assert(
    fc.property(texts, fc.integer({ min: 12, max: 40 }), (value, columns) => {
      const rows = rowsOf(of(text(value)), { columns });
      expect(rows.map((row) => said(row) + (row.wraps ? '' : '\n')).join('')).toBe(
        value.replace(/\n?$/, '\n'),
      );
      for (const row of rows) expect([...said(row)].length).toBeLessThanOrEqual(columns + 8);
    }),
    { seed: 1 },
  );
});

it('marks what a model reads, in a late block and in structured content that its host writes anew', () => {
  const blocks = JSON.stringify(Array.from({ length: 60 }, () => text('é🚚 and more')));
  const document = ofJson(
    String.raw`{"content":${blocks},"structuredContent":{ "n": 1.0, "s": "\u00e9abc" }}`,
  );
  const upTo = (start) => [{ start: 0, end: start.length }];
  document.mark({ kept: [...Array(59).fill(upTo('é🚚 and more')), upTo('é🚚'), upTo('{"n":1,"s":"éa')] });
  const read = rowsOf(document).map((row) => said(row, (piece) => piece.isRead));
  expect(read.slice(58)).toEqual(['é🚚 and more', 'é🚚', '', '"n": 1.0', '"s": "éa']);
  expect(document.locate(VIEW, 'cut').position).toBe(59);
});

it('shows broken and endlessly nested JSON, and nothing for a message with no result', () => {
  expect(shown(of(text('{"cut": [1,')))).toEqual(['{"cut": [1,']);
  const nested = of(text(`${'['.repeat(20_000)}7${']'.repeat(20_000)}`));
  expect(found(nested, '7').marked).toBe('7');
  expect(ofJson('{"tools":[]}')).toBeNull();
});
