import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blankArguments } from './blank';
import { fieldSchema, propertiesOf } from './shape';
import { compactJson, readValue } from './value';
import { variantFor, variantName } from './variants';

function fieldOf(schema, rest = {}) {
  const root = readValue(JSON.stringify({ properties: { field: schema }, ...rest }));
  const [top] = fieldSchema([root], root).variants;
  return { root, ...fieldSchema(propertiesOf(top).get('field'), root) };
}

const $defs = {
  'a/b c': { type: 'string' },
  loop: { $ref: '#/$defs/loop' },
  named: { $anchor: 'n', type: 'boolean' },
};

test.each([
  [{ $ref: '#/$defs/a~1b%20c' }, ['string'], false],
  [{ $ref: '#n' }, ['boolean'], false],
  [{ $ref: '#' }, ['object'], false],
  [{ $ref: '#/$defs/loop' }, ['any'], false],
  [{ $ref: 'other.json#/$defs/named' }, ['any'], false],
  [{ type: ['integer', 'null'] }, ['integer'], true],
  [{ type: 'string', nullable: true }, ['string'], true],
  [{ anyOf: [{ enum: ['x'] }, { const: 'y' }, { type: 'null' }] }, ['choice'], true],
  [{ allOf: [{ type: 'number' }, { type: ['integer', 'string'] }] }, ['integer'], false],
  [{ oneOf: [{ type: 'string' }, { items: {} }] }, ['string', 'array'], false],
  [true, ['any'], false],
])('%j is %j', (schema, kinds, nullable) => {
  const field = fieldOf(schema, { $defs });
  expect([field.variants.map(({ kind }) => kind), field.nullable]).toEqual([kinds, nullable]);
});

test('a value picks its variant by tag, whatever was chosen before', () => {
  const tagged = (tag) => ({ properties: { is: { const: tag }, size: {} } });
  const { variants, root } = fieldOf({ oneOf: [tagged('dot'), tagged('box')] });
  expect(variants.map((shape) => variantName(shape, root))).toEqual(['is: "dot"', 'is: "box"']);
  expect(variantFor(variants, readValue('{"is":"box"}'), root, 0)).toBe(1);
  expect(variantFor(variants, readValue('{"size":1}'), root, 1)).toBe(1);
});

test('blank arguments hold what is required, no default, and end where a schema requires itself', () => {
  const schema = `{"required":["q","id","pair","self"],"properties":{"q":{"type":"string","default":"x"},
    "n":{"default":1},"id":{"const":9007199254740993},"self":{"$ref":"#"},
    "pair":{"prefixItems":[{"type":"boolean"},{"type":"integer","minimum":2}]}}}`;
  expect(compactJson(readValue(blankArguments(schema)))).toBe(
    '{"q":"","id":9007199254740993,"self":{},"pair":[false,2]}',
  );
});

test('any schema, however malformed or circular, gives an object to start from', () => {
  const keyword = fc.constantFrom(
    '$ref',
    'allOf',
    'anyOf',
    'type',
    'enum',
    'properties',
    'required',
    'items',
    'a',
  );
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(keyword, tie('part'), { maxKeys: 4 }),
    part: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('#', '#/properties/a', '#%', 'object', 'array', 'a', null, 1),
      tie('schema'),
      fc.array(tie('part'), { maxLength: 3 }),
    ),
  }));
  fc.assert(
    fc.property(schema, (value) => {
      expect(readValue(blankArguments(JSON.stringify(value)))).toBeInstanceOf(Map);
    }),
    { seed: 3, numRuns: 500 },
  );
});
