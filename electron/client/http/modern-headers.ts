import { isObject, type JsonObject, type ToolDefinition } from '../../../shared/protocol/tool';

const NAMED_BY = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
  ['tasks/get', 'taskId'],
  ['tasks/update', 'taskId'],
  ['tasks/cancel', 'taskId'],
]);
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** The revision that a modern message claims. A legacy message has none. */
export function modernVersionOf({ _meta }: JsonObject): string | undefined {
  const version = isObject(_meta) && _meta['io.modelcontextprotocol/protocolVersion'];
  return typeof version === 'string' ? version : undefined;
}

/** What a modern request repeats from its body, so that a gateway can route it unread. */
export function mirroredHeaders(
  method: string,
  params: JsonObject,
  tools: ReadonlyMap<unknown, ToolDefinition>,
): Record<string, string> {
  const name = params[NAMED_BY.get(method) ?? ''];
  const tool = method === 'tools/call' ? tools.get(name) : undefined;
  return {
    'mcp-method': method,
    ...(typeof name === 'string' && { 'mcp-name': encodeValue(name) }),
    ...Object.fromEntries(parameterHeaders(tool?.inputSchema, params.arguments)),
  };
}

function parameterHeaders(schema: unknown, value: unknown): [string, string][] {
  if (!isObject(schema)) return [];
  if (isObject(value)) {
    const properties = isObject(schema.properties) ? Object.entries(schema.properties) : [];
    return properties.flatMap(([key, property]) => parameterHeaders(property, value[key]));
  }
  const name = schema['x-mcp-header'];
  if (typeof name !== 'string' || !HEADER_NAME.test(name) || !isMirrored(value)) return [];
  return [[`mcp-param-${name.toLowerCase()}`, encodeValue(String(value))]];
}

/** A larger number has lost digits in parsing, and would contradict the body. */
function isMirrored(value: unknown): value is string | number | boolean {
  if (typeof value === 'number') return Math.abs(value) <= Number.MAX_SAFE_INTEGER;
  return typeof value === 'string' || typeof value === 'boolean';
}

function encodeValue(text: string): string {
  const looksEncoded = text.startsWith('=?base64?') && text.endsWith('?=');
  const isPlain = /^[\t\x20-\x7e]+$/.test(text) && text === text.trim() && !looksEncoded;
  return isPlain ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;
}
