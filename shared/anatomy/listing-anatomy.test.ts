import fc from 'fast-check';
import { expect, test } from 'vitest';
import { utf8 } from '../json/outline';
import { listingAnatomy } from './listing-anatomy';

const size = (value) => utf8(JSON.stringify(value)).length;
const anatomyOf = (tools) =>
  listingAnatomy({
    declared: { bytes: size({ tools }) },
    tools: tools.map((tool) => ({
      name: tool.name,
      bytes: size(tool),
      definitionJson: JSON.stringify(tool),
    })),
  });

test('the parts are the members, and sum with the envelope to the declared size', () => {
  const tool = fc.record({
    name: fc.string(),
    description: fc.string({ unit: 'binary' }),
    inputSchema: fc.jsonValue({ maxDepth: 2 }),
  });
  fc.assert(
    fc.property(fc.array(tool, { minLength: 1 }), (tools) => {
      const { totals, envelope } = anatomyOf(tools);
      expect(totals.description).toBe(
        tools.reduce((sum, { description }) => sum + size({ description }) - 2, 0),
      );
      expect(envelope).toBe('{"tools":[]}'.length + tools.length - 1);
      expect(Object.values(totals).reduce((a, b) => a + b, envelope)).toBe(size({ tools }));
    }),
    { seed: 2, numRuns: 40 },
  );
});

test('a repeat is reported at its largest, and nothing inside it again', () => {
  const page = { type: 'number', description: 'The page to fetch, counted from one.' };
  const sentence = 'Works only inside the allowed folders.';
  const hint = 'A path from the root of the project.';
  const $schema = 'http://json-schema.org/draft-07/schema#';
  const { repeats } = anatomyOf(
    ['a', 'b', 'c'].map((name) => ({
      name,
      description: `Does ${name}. ${sentence}`,
      inputSchema: { $schema, properties: { page, path: { title: name, description: hint } } },
    })),
  );
  expect(repeats.map(({ kind, count, repeatedBytes }) => [kind, count, repeatedBytes])).toEqual([
    ['subschema', 3, 2 * size(page)],
    ['schema-line', 3, 2 * (size({ $schema }) - 2)],
    ['sentence', 3, 2 * sentence.length],
    ['parameter-description', 3, 2 * hint.length],
  ]);
});
