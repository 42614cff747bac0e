import { member, sizeOf, stringOf, tryOutline, type JsonNode } from '../json/outline';
import { excerpt } from './excerpt';
import { readResult } from './result-outline';
import type { ContentPart } from './views';

/** Of the decoded image. Base64 takes four bytes for three. */
const MAX_IMAGE_BYTES = 8_000_000;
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

function jsonPart(message: Uint8Array, type: string, node: JsonNode, maxBytes: number): ContentPart {
  return { type, isJson: true, ...excerpt(message.subarray(node.start, node.end), maxBytes) };
}

function blockPart(message: Uint8Array, block: JsonNode, maxBytes: number): ContentPart {
  const type = stringOf(message, member(block, 'type')) ?? 'unknown';
  const bytes = sizeOf(block);
  const holder = type === 'resource' ? member(tryOutline(message, 2, block), 'resource') : block;
  const text = member(holder, 'text');
  if (text?.type === 'string' && (type === 'text' || type === 'resource')) {
    const shown = stringStart(message, text, maxBytes);
    return { type, bytes, isJson: holdsJson(shown), ...shown };
  }
  const data = member(holder, type === 'resource' ? 'blob' : 'data');
  if (data?.type === 'string' && (type === 'image' || type === 'audio' || type === 'resource')) {
    const mimeType = stringOf(message, member(holder, 'mimeType')) ?? 'application/octet-stream';
    const isImage = type === 'image' || mimeType.startsWith('image/');
    const fits = sizeOf(data) - '""'.length <= (isImage ? Math.ceil(MAX_IMAGE_BYTES / 3) * 4 : maxBytes);
    return {
      type,
      bytes,
      isJson: false,
      mimeType,
      text: fits ? stringOf(message, data)! : '',
      truncated: !fits,
    };
  }
  return jsonPart(message, type, block, maxBytes);
}

/**
 * What a reply carries for the model, with at most `maxBytes` of text in each part. Past 200 blocks the
 * rest form one part of type `more`. Null if the message has neither a tool's result nor an error.
 */
export function contentParts(message: Uint8Array, maxBytes: number): ContentPart[] | null {
  const { content, structured, error } = readResult(message);
  if (!content && !structured) return error ? [jsonPart(message, 'error', error, maxBytes)] : null;
  const blocks = content?.elements ?? [];
  const parts = blocks.slice(0, MAX_BLOCKS).map((block) => blockPart(message, block, maxBytes));
  if (blocks.length > MAX_BLOCKS) {
    const rest: JsonNode = { type: 'array', start: blocks[MAX_BLOCKS]!.start, end: blocks.at(-1)!.end };
    parts.push(jsonPart(message, 'more', rest, maxBytes));
  }
  if (content && !content.elements) parts.push(jsonPart(message, 'content', content, maxBytes));
  if (structured) parts.push(jsonPart(message, 'structuredContent', structured, maxBytes));
  return parts;
}
