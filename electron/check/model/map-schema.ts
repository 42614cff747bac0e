import { isObject } from '../../../shared/protocol/tool';

export type Schema = Record<string, unknown>;

const HOLD_SCHEMAS = new Set(
  'items prefixItems additionalItems additionalProperties contains propertyNames anyOf oneOf allOf not if then else'.split(
    ' ',
  ),
);
const HOLD_NAMED_SCHEMAS = new Set([
  'properties',
  'patternProperties',
  'dependentSchemas',
  '$defs',
  'definitions',
]);
const MAX_DEPTH = 64;

/** Changes each schema within `schema`, innermost first. Defaults, examples and enums are data, and stay. */
export function mapSchema(schema: Schema, change: (node: Schema) => Schema, depth = 0): Schema {
  if (depth > MAX_DEPTH) return {};
  const inner = (value: unknown): unknown => {
    if (isObject(value)) return mapSchema(value, change, depth + 1);
    return typeof value === 'boolean' ? value : {};
  };
  return change(
    mapValues(schema, (value, key) => {
      if (HOLD_NAMED_SCHEMAS.has(key)) return isObject(value) ? mapValues(value, inner) : {};
      if (!HOLD_SCHEMAS.has(key)) return value;
      return Array.isArray(value) ? value.map(inner) : inner(value);
    }),
  );
}

function mapValues(object: Schema, change: (value: unknown, key: string) => unknown): Schema {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

export function propertiesOf(schema: Schema): Schema {
  return isObject(schema.properties) ? schema.properties : {};
}

export function requiredOf({ required }: Schema): string[] {
  return Array.isArray(required) ? required.filter((key) => typeof key === 'string') : [];
}
