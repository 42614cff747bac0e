import { ListToolsResultSchema } from '@modelcontextprotocol/sdk/types.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listingAnatomy } from '../anatomy/listing-anatomy';
import { hostOfClient, HOSTS } from '../hosts/hosts';
import { utf8 } from '../json/outline';
import { definitionHazards } from './definition-hazards';
import { heavyDefinitions, repeatedDefinitions } from './listing-weight';

const hazardsOf = (result, hosts = HOSTS) =>
  definitionHazards([{ row: 1, bytes: utf8(JSON.stringify({ jsonrpc: '2.0', id: 1, result })) }], hosts);
const toolWith = (schema, rest = {}) => ({
  name: 'get',
  inputSchema: { type: 'object', ...schema },
  ...rest,
});

test.each([
  [toolWith({ properties: [] }), 'inputSchema.properties is [], and must be {}', 'stdClass'],
  [toolWith({ required: null }), 'inputSchema.required is null', 'Leave the field out'],
  [toolWith({ properties: { any: true } }), 'inputSchema.properties.any is true', 'Send an object'],
  [toolWith({}, { annotations: { readOnlyHint: 'yes' } }), 'annotations.readOnlyHint is "yes"', 'true or'],
  [toolWith({}, { outputSchema: { type: 'array' } }), 'outputSchema.type is "array"', '"object"'],
  [{ name: 'get' }, 'inputSchema is missing', 'Send an object'],
  [7, 'An entry in the list is 7', 'Send an object'],
])('names the field that the SDK rejects in %j', (tool, text, advice) => {
  expect(hazardsOf({ tools: [tool] })).toMatchObject([
    { severity: 'failure', text: expect.stringContaining(text), advice: expect.stringContaining(advice) },
  ]);
});

test('a null cursor is a fault, and a modern result may be a list', () => {
  expect(hazardsOf({ tools: [], nextCursor: null })[0].text).toContain('nextCursor is null');
  const tools = [toolWith({}, { outputSchema: { type: 'array' } })];
  expect(hazardsOf({ resultType: 'complete', tools })).toEqual([]);
});

test('a legacy listing has a failure exactly when the SDK rejects it', () => {
  const schema = () => ({ type: 'object', properties: { a: { type: 'string' } }, required: ['a'] });
  const sound = () => ({
    nextCursor: 'next',
    _meta: {},
    tools: [
      {
        ...{ name: 'get', title: 'Get', description: 'Gets.', inputSchema: schema(), outputSchema: schema() },
        annotations: { title: 'Get', readOnlyHint: true, destructiveHint: false, openWorldHint: false },
        icons: [{ src: 'data:,', mimeType: 'image/png', sizes: ['any'], theme: 'dark' }],
        execution: { taskSupport: 'optional' },
        _meta: {},
      },
    ],
  });
  const placesIn = (holder) =>
    Object.entries(holder).flatMap(([key, value]) => [
      [holder, key],
      ...(typeof value === 'object' ? placesIn(value) : []),
    ]);
  const values = fc.constantFrom(undefined, null, [], {}, 'object', 'x', 1, true, ['x'], [1]);
  fc.assert(
    fc.property(fc.nat(), values, (at, value) => {
      const changed = sound();
      const places = placesIn(changed);
      const [holder, key] = places[at % places.length];
      holder[key] = value;
      const result = JSON.parse(JSON.stringify(changed));
      const isFailure = hazardsOf(result).some(({ severity }) => severity === 'failure');
      expect(isFailure, JSON.stringify(result)).toBe(!ListToolsResultSchema.safeParse(result).success);
    }),
    { seed: 5, numRuns: 1500 },
  );
});

test.each([
  [{ anyOf: [{ required: ['a'] }] }, 'claude-code', 'anyOf'],
  [{ properties: { 'filter[id]': { type: 'string' } } }, 'claude-code', 'filter[id]'],
  [{ properties: { at: { anyOf: [{ type: 'array', prefixItems: [] }] } } }, 'vscode', 'at'],
])('says which host rejects %j', (schema, host, detail) => {
  const result = { tools: [toolWith(schema)] };
  expect(hazardsOf(result)).toMatchObject([{ kind: 'host-rejects-tool', hosts: [host], detail }]);
  expect(hazardsOf(result, [hostOfClient('codex')])).toEqual([]);
});

test('takes neither a default nor a parameter’s name for a keyword', () => {
  const properties = { anyOf: { type: 'object', default: { type: 'array' } } };
  expect(hazardsOf({ tools: [toolWith({ properties })] })).toEqual([]);
});

function weightOf(descriptions) {
  const tools = descriptions.map((description, index) => {
    const definitionJson = JSON.stringify({ name: `t${index}`, description });
    return { name: `t${index}`, definitionJson, bytes: definitionJson.length };
  });
  const anatomy = listingAnatomy({ declared: { bytes: tools.reduce((sum, t) => sum + t.bytes, 0) }, tools });
  return [...heavyDefinitions(anatomy, 1), ...repeatedDefinitions(anatomy, 1)];
}

test('names the heaviest definition and its largest part', () => {
  expect(weightOf(['Gets.', 'x'.repeat(3000), 'Lists.'])).toMatchObject([
    { kind: 'heavy-definition', tool: 't1', text: expect.stringContaining('the description, at 3.02 kB') },
  ]);
  expect(weightOf(['x', 'y', 'z'].map((letter) => letter.repeat(3000)))).toEqual([]);
});

test('quotes the costliest repeat, and leaves a slight one out', () => {
  const sentence = 'Works only inside the folders that were allowed.';
  const tools = (count) => Array.from({ length: count }, (_, index) => `Does ${index}. ${sentence}`);
  expect(weightOf(tools(11))).toMatchObject([
    { kind: 'repeated-definition', detail: sentence, text: expect.stringContaining('take 480 B') },
  ]);
  expect(weightOf(tools(3))).toEqual([]);
});
