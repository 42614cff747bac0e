import { isObject, type JsonObject } from '../protocol/tool';

/** Bounds the work on schemas that refer to themselves. */
const MAX_STEPS = 1000;
const MAX_DEPTH = 16;

interface Search {
  root: JsonObject;
  steps: number;
}

/** The required arguments, with values that the schema itself offers, or the names of those it has none for. */
export function deriveArguments(root: JsonObject): { values: JsonObject; missing: string[] } {
  const search = { root, steps: 0 };
  return requiredOf(dereference(root, root), search, 0);
}

function requiredOf(
  schema: JsonObject,
  search: Search,
  depth: number,
): { values: JsonObject; missing: string[] } {
  const properties = isObject(schema.properties) ? schema.properties : {};
  const entries = listOf(schema.required)
    .filter((name) => typeof name === 'string')
    .map((name) => [name, valueFor(properties[name], search, depth + 1)] as const);
  return {
    values: Object.fromEntries(entries),
    missing: entries.filter(([, value]) => value === undefined).map(([name]) => name),
  };
}

function valueFor(given: unknown, search: Search, depth: number): unknown {
  if (!isObject(given) || depth > MAX_DEPTH || ++search.steps > MAX_STEPS) return undefined;
  const schema = dereference(given, search.root);
  for (const offered of [schema.const, schema.default, listOf(schema.examples)[0], listOf(schema.enum)[0]]) {
    if (offered !== undefined) return isExact(offered) ? offered : undefined;
  }
  for (const type of [schema.type].flat()) {
    if (type === 'boolean') return false;
    if (type === 'array') return [];
    if (type === 'integer' || type === 'number') return smallestNumber(schema, type === 'integer');
    if (type === 'object') {
      const { values, missing } = requiredOf(schema, search, depth);
      if (missing.length === 0) return values;
    }
  }
  for (const branch of [schema.anyOf, schema.oneOf, schema.allOf].flatMap(listOf)) {
    const value = valueFor(branch, search, depth + 1);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** A parsed integer past 2^53 may have lost digits, and would name something else. */
function isExact(value: unknown): boolean {
  return typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER;
}

function smallestNumber(schema: JsonObject, isInteger: boolean): number | undefined {
  const { minimum, exclusiveMinimum, multipleOf } = schema;
  let value = typeof minimum === 'number' ? Math.max(1, minimum) : 1;
  if (typeof exclusiveMinimum === 'number' && value <= exclusiveMinimum)
    value = Math.floor(exclusiveMinimum) + 1;
  if (typeof multipleOf === 'number' && multipleOf > 0) value = Math.ceil(value / multipleOf) * multipleOf;
  if (isInteger) value = Math.ceil(value);
  return isExact(value) ? value : undefined;
}

/** Follows local `$ref`s. The keywords beside one win. */
function dereference(schema: JsonObject, root: JsonObject): JsonObject {
  for (let hops = 0; hops < MAX_DEPTH; hops++) {
    const { $ref, ...own } = schema;
    if (typeof $ref !== 'string' || !$ref.startsWith('#')) break;
    let target: unknown = root;
    for (const step of $ref.split('/').slice(1)) {
      target = (target as JsonObject | undefined)?.[step.replaceAll('~1', '/').replaceAll('~0', '~')];
    }
    if (!isObject(target)) break;
    schema = { ...target, ...own };
  }
  return schema;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
