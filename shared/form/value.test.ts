import fc from 'fast-check';
import { expect, test } from 'vitest';
import { argumentsProblem, compactJson, printValue, readValue, withMember } from './value';

test('any JSON value is printed as it was read', () => {
  fc.assert(
    fc.property(fc.json({ stringUnit: 'binary' }), (json) => {
      expect(compactJson(readValue(printValue(readValue(json))))).toBe(json);
    }),
    { seed: 1 },
  );
});

test('an edit leaves the digits and the order of the other members alone', () => {
  const key = fc.oneof(fc.string(), fc.nat().map(String), fc.constant('__proto__'));
  const number = fc.oneof(fc.bigInt().map(String), fc.constantFrom('1.0', '-0', '1E400'));
  const print = (pairs) =>
    `{${pairs.map(([name, source]) => `${JSON.stringify(name)}:${source}`).join(',')}}`;
  const members = fc.uniqueArray(fc.tuple(key, number), { minLength: 1, selector: ([name]) => name });
  fc.assert(
    fc.property(members, fc.nat(), (pairs, pick) => {
      const at = pick % pairs.length;
      const edited = (value) => compactJson(withMember(readValue(print(pairs)), pairs[at][0], value));
      expect(edited(null)).toBe(print(pairs.with(at, [pairs[at][0], 'null'])));
      expect(edited(undefined)).toBe(print(pairs.toSpliced(at, 1)));
    }),
    { seed: 2 },
  );
});

test('a value too deep to open is kept whole', () => {
  const json = '['.repeat(5000) + ']'.repeat(5000);
  expect(printValue(readValue(json))).toBe(json);
});

test('only an object can be sent', () => {
  expect(argumentsProblem('{}')).toBeUndefined();
  for (const text of ['', '[]', 'null', '{"a":']) expect(argumentsProblem(text)).toMatch(/JSON/);
});
