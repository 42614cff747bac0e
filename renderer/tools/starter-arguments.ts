import { isObject, type ToolDefinition } from '../../shared/protocol/tool';

const EMPTY_OF_TYPE: Record<string, unknown> = {
  string: '',
  number: 0,
  integer: 0,
  boolean: false,
  array: [],
  object: {},
};

function starterValue(schema: unknown): unknown {
  if (!isObject(schema)) return null;
  if ('const' in schema) return schema.const;
  if ('default' in schema) return schema.default;
  if (Array.isArray(schema.enum)) return schema.enum[0];
  const type: unknown = Array.isArray(schema.type) ? schema.type[0] : schema.type;
  if (typeof schema.minimum === 'number') return schema.minimum;
  return typeof type === 'string' && Object.hasOwn(EMPTY_OF_TYPE, type) ? EMPTY_OF_TYPE[type] : null;
}

/** The required arguments with blank values, for the user to fill in. */
export function starterArguments(tool: ToolDefinition | null): string {
  const schema = isObject(tool?.inputSchema) ? tool.inputSchema : {};
  const properties = isObject(schema.properties) ? schema.properties : {};
  const required = Array.isArray(schema.required) ? schema.required.map(String) : [];
  return JSON.stringify(
    Object.fromEntries(required.map((name) => [name, starterValue(properties[name])])),
    null,
    2,
  );
}
