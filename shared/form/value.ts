import { outline, sourceOf, stringOf, utf8, type JsonNode, type JsonType } from '../json/outline';
import { indentJson } from '../json/reformat';

/** A number, or a value nested too deeply to open, kept as it was written. */
export class Verbatim {
  constructor(readonly source: string) {}
}

/** A Map keeps the order of keys that look like numbers, and treats `__proto__` as any other key. */
export type Members = Map<string, Value>;

/** JSON without the losses of `JSON.parse`. Wherever one may be missing, undefined means absent. */
export type Value = Members | Value[] | Verbatim | string | boolean | null;

function build(bytes: Uint8Array, node: JsonNode): Value {
  if (node.members) return new Map(node.members.map(({ key, value }) => [key, build(bytes, value)]));
  if (node.elements) return node.elements.map((element) => build(bytes, element));
  if (node.type === 'string') return stringOf(bytes, node)!;
  if (node.type === 'null') return null;
  const source = sourceOf(bytes, node);
  return node.type === 'boolean' ? source === 'true' : new Verbatim(source);
}

/** Undefined for text that is not JSON. */
export function readValue(text: string): Value | undefined {
  const bytes = utf8(text);
  try {
    return build(bytes, outline(bytes));
  } catch {
    return undefined;
  }
}

export function compactJson(value: Value): string {
  if (value instanceof Verbatim) return value.source;
  if (Array.isArray(value)) return `[${value.map(compactJson).join(',')}]`;
  if (!(value instanceof Map)) return JSON.stringify(value);
  return `{${[...value].map(([key, inner]) => `${JSON.stringify(key)}:${compactJson(inner)}`).join(',')}}`;
}

export function printValue(value: Value): string {
  return indentJson(compactJson(value));
}

export function typeOf(value: Value): JsonType {
  if (value === null) return 'null';
  if (value instanceof Map) return 'object';
  if (Array.isArray(value)) return 'array';
  if (!(value instanceof Verbatim)) return typeof value === 'string' ? 'string' : 'boolean';
  return value.source.startsWith('{') ? 'object' : value.source.startsWith('[') ? 'array' : 'number';
}

/** A key that is there keeps its place; undefined removes it. */
export function withMember(members: Members, key: string, value: Value | undefined): Members {
  const next = new Map(members);
  if (value === undefined) next.delete(key);
  else next.set(key, value);
  return next;
}

/** Why the text cannot be sent as arguments, if it cannot. */
export function argumentsProblem(text: string): string | undefined {
  if (!text.trim()) return 'The JSON is empty. Type {} for no arguments.';
  try {
    const value: unknown = JSON.parse(text);
    const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
    return isObject ? undefined : 'The arguments must be a JSON object.';
  } catch (error) {
    return (error as SyntaxError).message;
  }
}
