import { expect, test } from 'vitest';
import { InputError } from '../errors';
import { parseCensusRows } from './parse-rows';
import { call, jsonl, row } from './rows.test-support';

const parse = (text) => parseCensusRows(text, 'census.jsonl');
const rows = [
  row('a', { calls: [call(90), { tool: 'list', origin: 'auto', timeout: true, ms: 9 }] }),
  row('b'),
];

test('reads rows back unchanged, whatever the line endings', () => {
  expect(parse(jsonl(rows))).toEqual({ rows, warnings: [] });
  expect(parse(`\uFEFF${jsonl(rows).replaceAll('\n', '\r\n\r\n')}`)).toEqual({ rows, warnings: [] });
});

test('a file cut at any point keeps its whole rows', () => {
  const last = JSON.stringify(row('c'));
  for (let end = 1; end < last.length; end++)
    expect(parse(jsonl(rows) + last.slice(0, end))).toEqual({
      rows,
      warnings: ['Line 3 of census.jsonl was cut short, and is left out.'],
    });
});

test('the last row of a server stands', () => {
  expect(parse(jsonl([...rows, row('a')])).rows).toEqual([row('a'), row('b')]);
});

test('fills in what callwitness leaves out, and joins its stderr', () => {
  const theirs = { ...row('a'), package: null, stderr: ['one', 'two'] };
  for (const field of ['weighbridge_format', 'hint', 'server_info', 'not_auto_called']) delete theirs[field];
  expect(parse(jsonl([theirs])).rows).toEqual([
    row('a', { weighbridge_format: undefined, stderr: 'one\ntwo' }),
  ]);
});

test.each([
  [`{"server":\n${jsonl(rows)}`, 'Line 1 of census.jsonl is not JSON'],
  [`${jsonl(rows)}{"server":"c",}\n`, 'Line 3 of census.jsonl is not JSON'],
  ['server,bytes', 'Line 1 of census.jsonl is not JSON'],
  ['{"servers":[]}', 'is not a row of a census'],
  [
    jsonl([row('a'), row('b', { calls: [call(-1)] })]),
    'Line 2 of census.jsonl is damaged: calls[0].returned_bytes',
  ],
  [jsonl([row('a', { measured_at: 'noon' })]), 'measured_at'],
  [jsonl([row('a', { weighbridge_format: 2, calls: null })]), 'newer format, weighbridge_format 2'],
])('refuses bad input %#', (text, message) => {
  expect(() => parse(text)).toThrow(InputError);
  expect(() => parse(text)).toThrow(message);
});
