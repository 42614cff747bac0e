import { expect, test } from 'vitest';
import { validateArguments } from './compile-schema';

const check = (schema, value) =>
  validateArguments({
    schemaJson: JSON.stringify({ properties: { 'a/b': schema } }),
    argumentsJson: JSON.stringify({ 'a/b': value }),
  });

test.each([
  [{ type: 'integer' }, 1.5, [], 'Must be a whole number.'],
  [{ required: ['constructor'] }, {}, ['constructor'], 'Required, but not given.'],
  [{ additionalProperties: false }, { x: 1 }, ['x'], 'The schema does not allow this key.'],
  [{ items: [{ maximum: 3 }] }, [4], ['0'], 'Must be at most 3.'],
  [{ pattern: '^[\\w-.]+$' }, ' ', [], 'Must match pattern "^[\\w-.]+$".'],
  [{ anyOf: [{ type: 'object', required: ['x'] }, { type: 'null' }] }, {}, ['x'], 'Required, but not given.'],
  [{ anyOf: [{ required: ['x'] }, { required: ['y'] }] }, {}, [], 'Fits none of its variants.'],
])('%j has one complaint about %j', (schema, value, path, message) => {
  expect(check(schema, value)).toEqual({ complaints: [{ path: ['a/b', ...path], message }] });
});

test('a pattern that backtracks is interrupted, and the next schema is checked', () => {
  expect(check({ pattern: '^(a+)+$' }, `${'a'.repeat(60)}!`).unchecked).toMatch(/too long/);
  expect(check({ pattern: '^a$' }, 'a')).toEqual({ complaints: [] });
});

test('a reference to another document is named, not followed', () => {
  expect(check({ $ref: 'other.json' }, 1).unchecked).toMatch(/refers to other.json/);
});
