import { CLOSE_BRACE, CLOSE_BRACKET, JsonScanner, OPEN_BRACE, OPEN_BRACKET } from './scanner';

/** Deeper values are checked and counted, but never opened. */
export const MAX_JSON_DEPTH = 512;
/** Likewise a container that would take an outline past about this many nodes, each far larger than its bytes. */
const MAX_JSON_VALUES = 1_000_000;
const SPARE_VALUES_PER_LEVEL = 100;
/** Parsed, a value of two or three bytes takes some twenty times that. */
const MAX_PARSED_VALUES = 4_000_000;
const COMMA = 0x2c;

/** Whether `JSON.parse` could run out of memory on this, or on JSON inside its strings. */
export function isTooRichToParse(bytes: Uint8Array): boolean {
  if (bytes.length <= MAX_PARSED_VALUES) return false;
  let values = 0;
  for (let at = 0; at < bytes.length && values <= MAX_PARSED_VALUES; at++) {
    const byte = bytes[at];
    if (byte === COMMA || byte === OPEN_BRACE || byte === OPEN_BRACKET) values++;
  }
  return values > MAX_PARSED_VALUES;
}

/** Byte offsets, the end excluded. */
export interface Span {
  start: number;
  end: number;
}

export type JsonType = 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null';

interface JsonMember {
  key: string;
  /** Where the key's opening quote is. */
  keyStart: number;
  value: JsonNode;
}

/** Where a value lies in its bytes. `members` and `elements` are absent below the depth asked for, and past the limits. */
export interface JsonNode extends Span {
  type: JsonType;
  members?: JsonMember[];
  elements?: JsonNode[];
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

/**
 * Checks that `span` holds one JSON value, and maps it `depth` levels down, in one pass over the bytes.
 * @throws JsonSyntaxError
 */
export function outline(
  bytes: Uint8Array,
  depth = MAX_JSON_DEPTH,
  span?: Span,
  room = MAX_JSON_VALUES,
): JsonNode {
  const scanner = new JsonScanner(bytes, span?.start ?? 0, span?.end ?? bytes.length);
  const node = readNode({ scanner, room }, Math.min(depth, MAX_JSON_DEPTH));
  scanner.expectEnd();
  return node;
}

/** Like `outline`, with undefined for bytes that are not JSON. */
export function tryOutline(
  bytes: Uint8Array,
  depth?: number,
  span?: Span,
  room?: number,
): JsonNode | undefined {
  try {
    return outline(bytes, depth, span, room);
  } catch {
    return undefined;
  }
}

/** One outline in the making, and how many more nodes it may hold. */
interface Reading {
  scanner: JsonScanner;
  room: number;
}

function readNode(reading: Reading, depth: number): JsonNode {
  const { scanner } = reading;
  const room = --reading.room;
  const first = scanner.peek();
  const node: JsonNode = { type: typeOf(first), start: scanner.at, end: 0 };
  if (depth > 0 && first === OPEN_BRACE) node.members = readMembers(reading, depth - 1);
  else if (depth > 0 && first === OPEN_BRACKET) node.elements = readElements(reading, depth - 1);
  else scanner.skipValue();
  if (!node.members && !node.elements) reading.room = room;
  node.end = scanner.at;
  return node;
}

/** An outer container has a little more room, so that the `id` after a huge `result` is still read. */
const isFull = ({ room }: Reading, depth: number): boolean => room + depth * SPARE_VALUES_PER_LEVEL <= 0;

function readMembers(reading: Reading, depth: number): JsonMember[] | undefined {
  const { scanner } = reading;
  let members: JsonMember[] | undefined = [];
  for (let more = scanner.open(CLOSE_BRACE); more; more = scanner.next(CLOSE_BRACE)) {
    if (isFull(reading, depth)) members = undefined;
    scanner.peek();
    const keyStart = scanner.at;
    const keyEnd = scanner.skipKey();
    if (!members) scanner.skipValue();
    else
      members.push({
        key: decodeString(scanner.bytes, keyStart, keyEnd),
        keyStart,
        value: readNode(reading, depth),
      });
  }
  return members;
}

function readElements(reading: Reading, depth: number): JsonNode[] | undefined {
  const { scanner } = reading;
  let elements: JsonNode[] | undefined = [];
  for (let more = scanner.open(CLOSE_BRACKET); more; more = scanner.next(CLOSE_BRACKET)) {
    if (isFull(reading, depth)) elements = undefined;
    if (!elements) scanner.skipValue();
    else elements.push(readNode(reading, depth));
  }
  return elements;
}

function typeOf(firstByte: number): JsonType {
  switch (String.fromCharCode(firstByte)) {
    case '{':
      return 'object';
    case '[':
      return 'array';
    case '"':
      return 'string';
    case 't':
    case 'f':
      return 'boolean';
    case 'n':
      return 'null';
    default:
      return 'number';
  }
}

const SHORT_STRING_BYTES = 48;

function decodeString(bytes: Uint8Array, start: number, end: number): string {
  // Keys and methods are short ASCII, for which this loop is much faster than a decoder.
  if (end - start <= SHORT_STRING_BYTES) {
    let text = '';
    let at = start + 1;
    for (; at < end - 1 && bytes[at]! < 0x80 && bytes[at] !== 0x5c; at++)
      text += String.fromCharCode(bytes[at]!);
    if (at === end - 1) return text;
  }
  return JSON.parse(sourceOf(bytes, { start, end })) as string;
}

/** The value under `key`. Of repeated keys the last counts, as in `JSON.parse`. */
export function member(node: JsonNode | undefined, key: string): JsonNode | undefined {
  return node?.members?.findLast((entry) => entry.key === key)?.value;
}

export function sizeOf(span: Span | undefined): number {
  return span ? span.end - span.start : 0;
}

/** The text of a span as it was written, so that numbers keep their digits. */
export function sourceOf(bytes: Uint8Array, span: Span = { start: 0, end: bytes.length }): string {
  return decoder.decode(bytes.subarray(span.start, span.end));
}

/** The node's value if it is a string. */
export function stringOf(bytes: Uint8Array, node: JsonNode | undefined): string | undefined {
  return node?.type === 'string' ? decodeString(bytes, node.start, node.end) : undefined;
}

export function utf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Undefined unless the text is JSON. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
