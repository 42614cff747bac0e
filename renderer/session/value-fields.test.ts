import { expect, test } from 'vitest';
import { valueFields } from './value-fields';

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
