import { expect, test } from 'vitest';
import { blankArguments } from '../../shared/form/blank';
import { COSTLY_SCHEMAS, doubling } from '../../tests/support/costly-schemas';
import { toolsForModel } from '../check/model/model-tools';
import { outputValidator } from '../sessions/findings/output-validator';
import { compileSchema, validateArguments } from './compile-schema';
import { planCalls } from './plan-calls';

test.each(Object.entries(COSTLY_SCHEMAS))(
  'everything that reads a schema gets past %s',
  (_name, inputSchema) => {
    const tool = { name: 'get_costly', inputSchema };
    const schemaJson = JSON.stringify(inputSchema);
    expect(planCalls([tool, { name: 'get_plain' }])).toMatchObject({
      calls: [{ tool: 'get_plain' }],
      skipped: [{ reason: expect.stringMatching(/cannot be checked|too large/) }],
    });
    expect(outputValidator(inputSchema)({})).toBe('unchecked');
    expect(validateArguments({ schemaJson, argumentsJson: '{}' }).unchecked).toBeDefined();
    expect(JSON.parse(blankArguments(schemaJson))).toBeTypeOf('object');
    expect(JSON.stringify(toolsForModel([tool], 'anthropic')).length).toBeLessThan(
      2 * schemaJson.length + 500,
    );
  },
  30_000,
);

test('a plain tool is called after many costly ones', () => {
  const costly = Array.from({ length: 40 }, (_, index) => ({
    name: `get_${index}`,
    inputSchema: doubling(),
  }));
  expect(planCalls([...costly, { name: 'get_plain' }]).calls).toEqual([
    { tool: 'get_plain', argumentsJson: '{}' },
  ]);
}, 30_000);

test('a long enum and a long list of references are still checked', () => {
  const $defs = { code: { enum: Array.from({ length: 100_000 }, (_, index) => `c${index}`) } };
  const validate = compileSchema({ $defs, items: { $ref: '#/$defs/code' } });
  expect(validate(Array(50_000).fill('c1'))).toEqual([]);
  expect(validate(['x'])).toMatchObject([{ keyword: 'enum', instancePath: '/0' }]);
});

test('reads the empty objects of PHP and the nulls of Go as they were meant', () => {
  const properties = {
    any: [],
    options: { type: 'object', properties: [], required: null },
    none: { const: null },
  };
  const validate = compileSchema({ type: 'object', properties });
  expect(validate({ any: 1, options: {}, none: null })).toEqual([]);
  expect(validate({ options: 1 })).toHaveLength(1);
  expect(validate({ none: 1 })).toHaveLength(1);
  expect(properties.any).toEqual([]);
});
