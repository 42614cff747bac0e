import { expect, test } from 'vitest';
import { optionalFields, valueFields } from './value-fields';

const needs = [{ name: 'path', type: 'string', tools: ['list', 'read', 'view'], isGuessed: false }];
const fieldsOf = (values, failed = [], skipped = []) =>
  valueFields({ needs, values, skipped }, new Set(failed)).map(({ keys, wants }) => [keys.join(' '), wants]);

test('a missing value is asked for once', () => {
  expect(fieldsOf({}, ['read'], [{ tool: 'list', missing: ['path'] }])).toEqual([['path', 'missing']]);
});

test('the tools that a value failed for get a field of their own, unless it failed for all', () => {
  expect(fieldsOf({ path: '.' }, ['read', 'view'])).toEqual([
    ['path', undefined],
    ['read.path view.path', 'failed'],
  ]);
  expect(fieldsOf({ path: '.' }, ['list', 'read', 'view'])).toEqual([['path', 'failed']]);
});

test('tools that share a value of their own keep one field', () => {
  expect(fieldsOf({ path: '.', 'read.path': 'a', 'view.path': 'a' })).toEqual([
    ['path', undefined],
    ['read.path view.path', undefined],
  ]);
});

test('a value that no need accounts for can still be seen and cleared', () => {
  expect(fieldsOf({ path: '.', '*.limit': '5', gone: '' })).toEqual([
    ['path', undefined],
    ['*.limit', undefined],
  ]);
});

test('an optional argument of the allowed tools gets one field, unless it is asked for already', () => {
  const tool = (name, allowed, properties) => ({
    name,
    autoCall: { allowed },
    definition: { inputSchema: { properties } },
  });
  const optional = optionalFields([
    tool('list', true, { path: {}, depth: true, limit: { description: 'How many' } }),
    tool('read', true, { limit: {} }),
    tool('view', true, null),
    tool('wipe', false, { force: {} }),
  ]);
  expect(valueFields({ needs, values: { '*.limit': '5' }, skipped: [] }, new Set(), optional)).toMatchObject([
    { keys: ['path'] },
    { keys: ['*.limit'], tools: ['list', 'read'], description: 'How many' },
    { keys: ['*.depth'] },
  ]);
});
