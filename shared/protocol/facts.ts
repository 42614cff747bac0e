import { member, tryOutline, type JsonNode } from '../json/outline';
import { OPEN_BRACE, OPEN_BRACKET } from '../json/scanner';
import type { FrameRecord, MessageFacts } from '../recording/records';
import { readMessageFacts, wireSize, type Sha256 } from './message-facts';

export interface FrameFacts {
  messages: MessageFacts[];
  stray?: FrameRecord['stray'];
}

/** A message's own keys, and those of its `params`, `result` or `error`. */
export const MESSAGE_DEPTH = 2;

const sameOffset = (offset: number): number => offset;

/** A bracket that opens JSON, as opposed to the one in `[info] ready`. */
const ARRAY_OPENING = /^\[\s*(?:[{["]|$)/;

/**
 * What folds need to know of one frame. It never throws: whatever is not JSON-RPC is `stray`.
 * `originalOffset` is for bytes that are the shrunken copy of a frame, and keeps sizes true.
 */
export function readFrameFacts(bytes: Uint8Array, sha256: Sha256, originalOffset = sameOffset): FrameFacts {
  const start = firstValueByte(bytes);
  if (start === bytes.length) return { messages: [], stray: 'blank' };
  const isBatch = bytes[start] === OPEN_BRACKET;
  if (!isBatch && bytes[start] !== OPEN_BRACE) return { messages: [], stray: 'text' };

  const root = tryOutline(bytes, isBatch ? MESSAGE_DEPTH + 1 : MESSAGE_DEPTH, { start, end: bytes.length });
  if (!root) {
    const opensJson =
      !isBatch || ARRAY_OPENING.test(String.fromCharCode(...bytes.subarray(start, start + 16)));
    return { messages: [], stray: opensJson ? 'broken-json' : 'text' };
  }
  if (!root.members && !root.elements) return { messages: [], stray: 'too-many-values' };

  const source = { bytes, sha256, originalOffset };
  const messages: MessageFacts[] = [];
  for (const node of root.elements ?? [root]) {
    const facts = isLogLine(node) ? undefined : readMessageFacts(source, node);
    if (!facts) continue;
    if (isBatch) facts.span = [originalOffset(node.start), wireSize(source, node)];
    messages.push(facts);
  }
  return messages.length > 0 ? { messages } : { messages, stray: 'not-json-rpc' };
}

/** Skips a byte order mark and white space. */
export function firstValueByte(bytes: Uint8Array): number {
  let at = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0;
  while (bytes[at] === 0x20 || bytes[at] === 0x09 || bytes[at] === 0x0d || bytes[at] === 0x0a) at++;
  return at;
}

/** A JSON logger's line on stdout may well have a `method` or an `error`. */
function isLogLine(node: JsonNode): boolean {
  return !member(node, 'jsonrpc') && !member(node, 'id') && Boolean(member(node, 'level'));
}
