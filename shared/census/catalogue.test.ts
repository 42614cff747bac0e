import { expect, test } from 'vitest';
import { parseLenientJson } from '../json/parse-lenient';
import { readCatalogue } from './catalogue';
import { withRoot } from './catalogue-entry';

function read(entries) {
  const text = `{"servers": [${entries}]}`;
  return readCatalogue((parseLenientJson(text, 'c.json') as { servers: unknown[] }).servers, text, 'c.json');
}
const entry = (fields = '') => `{"name": "a", "command": ["npx", "-y", "pkg"], ${fields}}`;

test('leaves out notes, skipped entries and calls with null arguments', () => {
  const calls =
    '"calls": [{"tool": "x", "arguments": null}, {"tool": "y", "_why": 1, "arguments": {"_id": 1}}]';
  const env = '"env": {"_note": "n", "_JAVA_OPTIONS": "j", "PORT": 80}';
  const entries = read(
    `{"_": "a heading"}, {"name": "a", "skip": "broken"}, ${entry(`"_n": 1, ${calls}, ${env}`)}`,
  );
  expect(entries).toMatchObject([{ package: 'pkg', calls: [{ tool: 'y', argumentsJson: '{"_id":1}' }] }]);
  expect(entries[0]!.spec).toHaveProperty('env', { _JAVA_OPTIONS: 'j', PORT: '80' });
});

test.each([
  ['', true],
  ['"calls": null', true],
  ['"auto": false', false],
  ['"calls": []', false],
  ['"calls": [{"tool": "x", "arguments": null}]', false],
  ['"calls": [{"tool": "x"}], "auto": true', true],
])('automatic calls with {%s}: %s', (fields, auto) => {
  expect(read(entry(fields))[0]!.auto).toBe(auto);
});

test('keeps the digits of numbers, and fills in a root that needs escaping', () => {
  const [written] = read(
    entry(
      '"calls": [{"tool": "x", "arguments": {"id": 9007199254740993, /* c */ "p": ["CENSUS_ROOT/a", 1.0,],}}]',
    ),
  );
  expect(withRoot(written!, 'C:\\$&').calls[0]!.argumentsJson).toBe(
    '{"id":9007199254740993,"p":["C:\\\\$&/a",1.0]}',
  );
});

test.each([
  ['7', 'entry 1 should be an object'],
  ['{"command": ["x"]}', 'entry 1: "name" is missing'],
  ['{"name": "a", "command": []}', 'entry 1 ("a"): "command" should be a list'],
  [entry('"env": []'), '"env" should be'],
  [entry('"auto": "no"'), '"auto" should be'],
  [entry('"call": []'), '"call" is not a field'],
  [entry('"calls": [{"tool": "x", "arguments": []}]'), '"calls" item 1: "arguments" should be'],
  [`${entry()}, ${entry()}`, 'entry 2 ("a"): entry 1 has the same "name"'],
])('refuses %s', (entries, message) => {
  expect(() => read(entries)).toThrow(message);
});
