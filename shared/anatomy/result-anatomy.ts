import { sizeOf } from '../json/outline';
import { StringCursor } from './json-string';
import { pathTree, type PathNode } from './path-tree';
import { eachPayload } from './payloads';

export const ANATOMY_PARTS = ['text', 'structured', 'media', 'escaping', 'envelope'] as const;
export type AnatomyPart = (typeof ANATOMY_PARTS)[number];

export interface ResultAnatomy {
  bytes: number;
  /** They add up to `bytes`. Text and media count as decoded, and `structuredContent` as it was written. */
  parts: Record<AnatomyPart, number>;
  tree: PathNode;
}

/** Where a frame's wire bytes go. Bytes that are not JSON are all envelope. */
export function resultAnatomy(frame: Uint8Array): ResultAnatomy {
  const parts = { text: 0, structured: 0, media: 0, escaping: 0, envelope: 0 };
  let passed = 0;
  eachPayload(frame, (part, span) => {
    const inner = part === 'structured' ? span : { start: span.start + 1, end: span.end - 1 };
    const bytes =
      part === 'structured' ? sizeOf(span) : new StringCursor(frame, span).advance(Infinity).decoded;
    parts[part] += bytes;
    parts.escaping += sizeOf(inner) - bytes;
    parts.envelope += inner.start - passed;
    passed = inner.end;
  });
  parts.envelope += frame.length - passed;
  return { bytes: frame.length, parts, tree: pathTree(frame) };
}
