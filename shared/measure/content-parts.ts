import { member, sizeOf, stringOf, tryOutline, type JsonNode } from '../json/outline';
import { firstValueByte } from '../protocol/facts';
import { excerpt } from './location';
import { readResult } from './result-outline';
import type { ContentPart } from './views';

/** An image of 8 MB. Base64 takes four bytes for three. */
export const MAX_IMAGE_BASE64 = Math.ceil(8_000_000 / 3) * 4;
const MAX_BLOCKS = 200;
const BACKSLASH = 0x5c;

type Shown = Pick<ContentPart, 'text' | 'truncated'>;

/** The start of a JSON string's value, decoded without touching the rest of it. */
function stringStart(message: Uint8Array, node: JsonNode, maxBytes: number): Shown {
  const start = node.start + 1;
  const limit = start + maxBytes;
  if (limit >= node.end - 1) return { text: stringOf(message, node)!, truncated: false };
  let end = start;
  while (end < limit) {
    const length = message[end] !== BACKSLASH ? 1 : message[end + 1] === 0x75 ? 6 : 2;
    if (end + length > limit) break;
    end += length;
  }
  const source = excerpt(message.subarray(start, node.end), end - start).text;
  return { text: (JSON.parse(`"${source}"`) as string).replace(/[\uD800-\uDBFF]$/, ''), truncated: true };
}

function holdsJson({ text, truncated }: Shown): boolean {
  if (truncated) return /^\s*(?:\{\s*"|\[\s*(?:[[{"]|-?\d[\d.]*\s*,))/.test(text);
  if (!/^\s*[[{]/.test(text)) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Where one part of a reply lies. With neither `text` nor `data`, the part is shown as the JSON that it is. */
export interface PartPlace {
  /** A content block's own type, `structuredContent`, or `error`. */
  type: string;
  block: JsonNode;
  text?: JsonNode;
  /** Base64. */
  data?: JsonNode;
  mimeType?: string;
  uri?: string;
  role?: string;
}

function blockPlace(message: Uint8Array, block: JsonNode): PartPlace {
  const type = stringOf(message, member(block, 'type')) ?? 'unknown';
  const holder = type === 'resource' ? member(tryOutline(message, 2, block), 'resource') : block;
  return heldPlace(message, type, block, holder);
}

/** `holder` is the object that has the text or the base64. */
function heldPlace(message: Uint8Array, type: string, block: JsonNode, holder?: JsonNode): PartPlace {
  const uri = stringOf(message, member(holder, 'uri'));
  const text = member(holder, 'text');
  if (text?.type === 'string' && (type === 'text' || type === 'resource')) return { type, block, text, uri };
  const data = member(holder, type === 'resource' ? 'blob' : 'data');
  if (data?.type !== 'string' || !['image', 'audio', 'resource'].includes(type)) return { type, block };
  const mimeType = stringOf(message, member(holder, 'mimeType')) ?? 'application/octet-stream';
  return { type, block, data, mimeType, uri };
}

function promptPlace(message: Uint8Array, entry: JsonNode): PartPlace {
  const content = member(entry, 'content');
  const place =
    content?.type === 'object'
      ? blockPlace(message, tryOutline(message, 1, content)!)
      : { type: 'message', block: entry };
  return { ...place, role: stringOf(message, member(entry, 'role')) };
}

/** A resource's contents or a prompt's messages. */
function offerPlaces(message: Uint8Array): PartPlace[] | null {
  const result = member(
    tryOutline(message, 2, { start: firstValueByte(message), end: message.length }),
    'result',
  );
  const contents = member(result, 'contents');
  const list = contents ?? member(result, 'messages');
  if (list?.type !== 'array') return null;
  const entries = tryOutline(message, 2, list)!.elements ?? [list];
  return entries.map((entry) =>
    contents ? heldPlace(message, 'resource', entry, entry) : promptPlace(message, entry),
  );
}

/** Every part that a reply carries for the model. Null if it has no result, resource, prompt or error. */
export function locateParts(message: Uint8Array): PartPlace[] | null {
  const { content, structured, error } = readResult(message);
  if (!content && !structured) return error ? [{ type: 'error', block: error }] : offerPlaces(message);
  const places = (content?.elements ?? []).map((block) => blockPlace(message, block));
  if (content && !content.elements) places.push({ type: 'content', block: content });
  if (structured) places.push({ type: 'structuredContent', block: structured });
  return places;
}

function partAt(message: Uint8Array, place: PartPlace, maxBytes: number): ContentPart {
  const { type, block, text, data, mimeType, role } = place;
  const head = { type, bytes: sizeOf(block), ...(role !== undefined && { role }) };
  if (text) {
    const shown = stringStart(message, text, maxBytes);
    return { ...head, isJson: holdsJson(shown), ...shown };
  }
  if (!data) return { ...head, isJson: true, ...excerpt(message.subarray(block.start, block.end), maxBytes) };
  const isImage = type === 'image' || mimeType?.startsWith('image/');
  const fits = sizeOf(data) - '""'.length <= (isImage ? MAX_IMAGE_BASE64 : maxBytes);
  return { ...head, isJson: false, mimeType, text: fits ? stringOf(message, data)! : '', truncated: !fits };
}

/** A reply's parts, with at most `maxBytes` of text in each. Past 200 blocks the rest form one part of type `more`. */
export function contentParts(message: Uint8Array, maxBytes: number): ContentPart[] | null {
  const places = locateParts(message);
  if (!places) return null;
  const blocks = places.length - (places.at(-1)?.type === 'structuredContent' ? 1 : 0);
  if (blocks > MAX_BLOCKS) {
    const [start, end] = [places[MAX_BLOCKS]!.block.start, places[blocks - 1]!.block.end];
    places.splice(MAX_BLOCKS, blocks - MAX_BLOCKS, { type: 'more', block: { type: 'array', start, end } });
  }
  return places.map((place) => partAt(message, place, maxBytes));
}
