import { MAX_JSON_DEPTH, outline, sourceOf, stringOf, utf8, type JsonNode } from './outline';

const STRUCTURAL = '{}[],:';
const SPACE = ' \t\r\n';

/** Splits JSON text, or the start of some, into tokens without reading their values. */
function* tokens(text: string): Generator<string> {
  for (let at = 0; at < text.length;) {
    const start = at;
    const first = text[at++]!;
    if (SPACE.includes(first)) continue;
    if (first === '"') {
      while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
      at++;
    } else if (!STRUCTURAL.includes(first)) {
      while (at < text.length && !STRUCTURAL.includes(text[at]!) && !SPACE.includes(text[at]!)) at++;
    }
    yield text.slice(start, at);
  }
}

/** Drops white space between tokens. Numbers and escapes stay as written. */
export function minifyJson(text: string): string {
  let result = '';
  for (const token of tokens(text)) result += token;
  return result;
}

/** Minifies JSON and rewrites each string in it, keys included. Numbers stay as written. */
export function mapJsonStrings(json: string, rewrite: (text: string) => string): string {
  let result = '';
  for (const token of tokens(json))
    result += token.startsWith('"') ? JSON.stringify(rewrite(JSON.parse(token) as string)) : token;
  return result;
}

/** Indents JSON, or its cut-off start. Numbers and escapes stay as written; too deep a text stays raw. */
export function indentJson(text: string): string {
  let result = '';
  let depth = 0;
  let justOpened = false;
  const newLine = (): string => `\n${'  '.repeat(Math.max(depth, 0))}`;
  for (const token of tokens(text)) {
    const closes = token === '}' || token === ']';
    if (closes) depth--;
    if (closes !== justOpened) result += newLine();
    result += token === ',' ? `,${newLine()}` : token === ':' ? ': ' : token;
    justOpened = token === '{' || token === '[';
    if (justOpened && ++depth > MAX_JSON_DEPTH) return text;
  }
  return result;
}

/**
 * One spelling for equal values: sorted keys, normalised escapes, and the numbers' own digits.
 * @throws JsonSyntaxError
 */
export function canonicalJson(json: string | Uint8Array): string {
  const bytes = typeof json === 'string' ? utf8(json) : json;
  return canonical(bytes, outline(bytes));
}

function canonical(bytes: Uint8Array, node: JsonNode): string {
  if (node.type === 'string') return JSON.stringify(stringOf(bytes, node));
  if (node.elements) return `[${node.elements.map((element) => canonical(bytes, element)).join(',')}]`;
  if (!node.members) return sourceOf(bytes, node);
  const values = new Map(node.members.map(({ key, value }) => [key, value]));
  const pairs = [...values.keys()]
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(bytes, values.get(key)!)}`);
  return `{${pairs.join(',')}}`;
}
