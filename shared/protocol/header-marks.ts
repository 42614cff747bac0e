import { subschemasOf } from './subschemas';

export const HEADER_MARK = 'x-mcp-header';
export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const MIRRORED_TYPES: unknown[] = ['string', 'integer', 'boolean'];

/** What is wrong with an `x-mcp-header` in this inputSchema. A modern HTTP client must drop such a tool. */
export function headerMarkFault(inputSchema: unknown): string | undefined {
  const names = new Set<string>();
  for (const { schema, kind } of subschemasOf(inputSchema)) {
    if (!(HEADER_MARK in schema)) continue;
    const name = schema[HEADER_MARK];
    if (kind !== 'property') return 'is not on a parameter that "properties" alone leads to';
    if (typeof name !== 'string' || !HEADER_NAME.test(name)) return 'is not a valid header name';
    if (!MIRRORED_TYPES.includes(schema.type))
      return 'is on a parameter that is no string, integer or boolean';
    if (names.has(name.toLowerCase())) return 'names the same header as another';
    names.add(name.toLowerCase());
  }
  return undefined;
}
