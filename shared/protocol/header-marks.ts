import { isObject } from './tool';

export const HEADER_MARK = 'x-mcp-header';
export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const MIRRORED_TYPES: unknown[] = ['string', 'integer', 'boolean'];
/** These hold values, not schemas. */
const DATA_KEYWORDS = ['const', 'default', 'enum', 'example', 'examples'];
/** These hold schemas by name, and a name is no keyword. */
const NAMING_KEYWORDS = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions'];

interface Place {
  schema: unknown;
  /** `property` is reached from the root through `properties` alone. */
  kind: 'root' | 'property' | 'other';
}

/** What is wrong with an `x-mcp-header` in this inputSchema. A modern HTTP client must drop such a tool. */
export function headerMarkFault(inputSchema: unknown): string | undefined {
  const names = new Set<string>();
  const places: Place[] = [{ schema: inputSchema, kind: 'root' }];
  for (const { schema, kind } of places) {
    if (!isObject(schema)) continue;
    if (HEADER_MARK in schema) {
      const name = schema[HEADER_MARK];
      if (kind !== 'property') return 'is not on a parameter that "properties" alone leads to';
      if (typeof name !== 'string' || !HEADER_NAME.test(name)) return 'is not a valid header name';
      if (!MIRRORED_TYPES.includes(schema.type))
        return 'is on a parameter that is no string, integer or boolean';
      if (names.has(name.toLowerCase())) return 'names the same header as another';
      names.add(name.toLowerCase());
    }
    for (const [keyword, value] of Object.entries(schema)) {
      if (DATA_KEYWORDS.includes(keyword)) continue;
      const inner =
        NAMING_KEYWORDS.includes(keyword) && isObject(value) ? Object.values(value) : [value].flat();
      const innerKind = keyword === 'properties' && kind !== 'other' ? 'property' : 'other';
      for (const one of inner) places.push({ schema: one, kind: innerKind });
    }
  }
  return undefined;
}
