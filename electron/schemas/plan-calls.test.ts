import { expect, test } from 'vitest';
import { planCalls } from './plan-calls';

function planFor(property, rest = {}) {
  const properties = { a: property, optional: { default: 1 } };
  return planCalls([
    { name: 'get_a', inputSchema: { type: 'object', properties, required: ['a'], ...rest } },
  ]);
}

test.each([
  [{ const: 'c', default: 'd' }, 'c'],
  [{ type: 'string', default: 'd', examples: ['e'] }, 'd'],
  [{ examples: ['y'], enum: ['x', 'y'] }, 'y'],
  [{ enum: ['x', 'y'] }, 'x'],
  [{ type: ['null', 'boolean'] }, false],
  [{ type: 'integer', minimum: 0 }, 1],
  [{ type: 'integer', exclusiveMinimum: 10, multipleOf: 5 }, 15],
  [{ type: 'array', items: [{ type: 'string' }] }, []],
  [{ anyOf: [{ type: 'string' }, { $ref: '#/properties/optional' }] }, 1],
  [{ type: 'object', properties: { b: { type: 'number' } }, required: ['b'] }, { b: 1 }],
])('%j gives %j', (property, a) => {
  expect(planFor(property).calls).toEqual([{ tool: 'get_a', argumentsJson: JSON.stringify({ a }) }]);
});

test.each([
  [{ type: 'string' }, 'needs a value for "a"'],
  [{ $ref: '#' }, 'needs a value for "a.a'],
  [{ type: 'integer', default: 2 ** 60 }, 'needs a value for "a"'],
  [{ type: 'array', minItems: 1 }, 'needs a value for "a"'],
  [{ type: 'string', default: '', minLength: 1 }, 'schema rejects them'],
  [{ default: 1, $ref: 'https://example.invalid/a.json' }, 'cannot be checked'],
  [{ type: 'string', default: `${'a'.repeat(60)}!`, pattern: '^(a+)+$' }, 'takes too long'],
])('%j is skipped', (property, reason) => {
  expect(planFor(property)).toMatchObject({
    calls: [],
    skipped: [{ reason: expect.stringContaining(reason) }],
  });
});

test.each([
  'http://json-schema.org/draft-04/schema#',
  'https://json-schema.org/draft/2020-12/schema',
  'unknown',
])('a schema of %s is checked', ($schema) => {
  expect(planFor({ type: 'integer' }, { $schema }).calls).toHaveLength(1);
  expect(planFor({ type: 'integer', maximum: 0 }, { $schema }).calls).toHaveLength(0);
});

test('each name is called, skipped or refused, once, up to the limit of calls', () => {
  const readers = Array.from({ length: 13 }, (_, index) => ({ name: `get_${index}` }));
  const plan = planCalls(
    [
      { name: 'get_task', execution: { taskSupport: 'required' } },
      { name: 'get_twice' },
      { name: 'get_twice', annotations: { destructiveHint: true } },
      ...readers,
    ],
    { maxCalls: 12 },
  );
  expect(plan.calls.map(({ tool }) => tool)).toEqual(readers.slice(0, 12).map(({ name }) => name));
  expect(plan.skipped.map(({ tool }) => tool)).toEqual(['get_task', 'get_12']);
  expect(plan.refused.map(({ tool }) => tool)).toEqual(['get_twice']);
});

const [text, texts] = [{ type: 'string' }, { type: 'array', items: { type: 'string' }, minItems: 1 }];
const object = (properties, required = Object.keys(properties)) => ({ type: 'object', properties, required });
const tool = (name, ...shape) => ({ name, inputSchema: object(...shape) });
const FILES = [
  tool('read_file', { path: text, head: { type: 'integer' } }, ['path']),
  tool('read_files', { paths: texts }),
  tool('search_files', { path: text, pattern: text }),
  tool('get_page', { page: { type: 'integer' } }),
  tool('write_file', { path: text, content: text }),
];
const argumentsBy = ({ calls }) => Object.fromEntries(calls.map((call) => [call.tool, call.argumentsJson]));

test('each missing argument is asked for once, by name and type', () => {
  const { needs, skipped } = planCalls(FILES);
  expect(needs).toMatchObject([
    { name: 'path', type: 'string', tools: ['read_file', 'read_files', 'search_files'], isGuessed: false },
    { name: 'pattern', tools: ['search_files'], isGuessed: false },
    { name: 'page', type: 'integer', isGuessed: true },
  ]);
  expect(skipped.map(({ missing }) => missing)).toEqual([['path'], ['path'], ['path', 'pattern']]);
});

test("one value fills every tool, a tool's own comes first, and a refused tool stays refused", () => {
  const values = { path: '.', pattern: '7', page: '3', 'read_*.path': 'a.md', 'read_file.path': 'b.md' };
  const plan = planCalls(FILES, { values: { ...values, 'read_file.head': '5', head: '1', content: 'x' } });
  expect(argumentsBy(plan)).toEqual({
    read_file: '{"path":"b.md","head":5}',
    read_files: '{"paths":["a.md"]}',
    search_files: '{"path":".","pattern":"7"}',
    get_page: '{"page":3}',
  });
  expect(plan).toMatchObject({ refused: [{ tool: 'write_file' }], unused: ['content'] });
  expect(plan.needs.map(({ name }) => name)).toEqual(['path', 'pattern', 'page']);
});

test.each([
  [{ type: 'integer' }, { a: '9007199254740993' }, '9007199254740993'],
  [{ type: 'boolean' }, { a: 'true' }, 'true'],
  [{ enum: [1, 2] }, { a: '2' }, '2'],
  [text, { a: '{"b": "c"}' }, '"{\\"b\\": \\"c\\"}"'],
  [texts, { a: '["x", "y"]' }, '["x","y"]'],
  [{ type: 'array', items: { type: 'number' } }, { a: '2.50' }, '[2.50]'],
  [{ anyOf: [text, { type: 'null' }] }, { a: 'null' }, '"null"'],
  [object({ b: object({ c: text }), d: text }), { 'a.b.c': 'x', d: 'y' }, '{"b":{"c":"x"},"d":"y"}'],
  [object({ b: text }), { a: '{"b":"x"}' }, '{"b":"x"}'],
  [object({ b: text }, []), { 'get_a.a.b': 'x' }, '{"b":"x"}'],
])('%j takes %j', (a, values, json) => {
  expect(argumentsBy(planCalls([tool('get_a', { a })], { values }))).toEqual({ get_a: `{"a":${json}}` });
});

test('a nested member is asked for by its path', () => {
  expect(planCalls([tool('get_a', { filter: object({ id: text }) })]).needs).toMatchObject([
    { name: 'filter.id', type: 'string' },
  ]);
});

test.each([
  [{ action: { enum: ['list', 'delete'] } }, { action: 'delete' }, '"delete" is a write word'],
  [{ actions: texts }, { actions: '["list","delete"]' }, '"delete" is a write word'],
  [{ sql: text }, { sql: 'SELECT 1; DROP TABLE a' }, '"drop"'],
  [{ body: object({ op: text }) }, { op: 'purge' }, '"purge" is a write word'],
  [{ body: { type: 'object' } }, { body: '{"force":true}' }, 'more than a read'],
  [{ dry_run: { type: 'boolean' } }, { dry_run: 'false' }, 'safety switch'],
  [{ path: text }, { path: '.env' }, 'file of secrets'],
  [{ page: { type: 'integer' } }, { page: 'two' }, '"page" takes a whole number'],
  [{ page: { type: 'integer', maximum: 9 } }, { page: '10' }, 'schema rejects them'],
])('%j is not called with %j', (properties, values, reason) => {
  expect(planCalls([tool('get_a', properties)], { values })).toMatchObject({
    calls: [],
    skipped: [{ reason: expect.stringContaining(reason) }],
    unused: [],
  });
});

test('a probe covers more than a dozen tools', () => {
  expect(planCalls(Array.from({ length: 60 }, (_, n) => ({ name: `get_${n}` }))).calls).toHaveLength(60);
});
