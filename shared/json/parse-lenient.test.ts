import { expect, test } from 'vitest';
import { parseLenientJson } from './parse-lenient';

test('accepts comments and trailing commas', () => {
  expect(parseLenientJson('\uFEFF{ // a\r\n "a": [1, /* b */ "//",], }', 'f')).toEqual({ a: [1, '//'] });
});

test.each([
  ['{\n"a": 1\n"b": 2}', 'f.json, line 3: a comma is missing'],
  ['{"a": "C:\\data"}', 'backslash in a string must be doubled'],
  ['hello', 'line 1: this is not JSON'],
  [' \n', 'f.json is empty'],
  ['['.repeat(100_000), 'nested too deeply'],
])('names the fault (%#)', (text, message) => {
  expect(() => parseLenientJson(text, 'f.json')).toThrow(message);
});

test('a document cut anywhere is called cut short', () => {
  const text = JSON.stringify({ a: [1.5, true, 'x\n'], b: { c: null } }, null, 1);
  for (let end = 1; end < text.length; end++) {
    expect(() => parseLenientJson(text.slice(0, end), 'f.json')).toThrow('cut short');
  }
});
