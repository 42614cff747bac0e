import { sourceOf } from '../json/outline';
import { firstValueByte } from '../protocol/facts';
import type { FrameRecord, MessageFacts } from '../recording/records';
import type { Excerpt } from './views';

/** Where a message's stored bytes are in its recording. */
export interface Location {
  offset: number;
  stored: number;
  /** When its middle was left out: how many of the stored bytes are its head. */
  cutAt?: number;
}

export type ReadBytes = (offset: number, length: number) => Uint8Array;

/** Empty unless the whole message is stored. */
export function readWholeMessage(readBytes: ReadBytes, { offset, stored, cutAt }: Location): Uint8Array {
  const bytes = stored > 0 && cutAt === undefined ? readBytes(offset, stored) : new Uint8Array();
  return bytes.subarray(firstValueByte(bytes));
}

/** A span counts wire bytes, so in a cut frame an element may lie in the head, the tail, both or neither. */
export function locate(frame: FrameRecord, bodyOffset: number, span: MessageFacts['span']): Location {
  const head = frame.cut_at ?? frame.stored;
  const tailStart = frame.wire - (frame.stored - head);
  const start = span ? span[0] : 0;
  const end = span ? start + span[1] : frame.wire;
  const inHead = Math.max(0, Math.min(end, head) - start);
  const inTail = Math.max(0, end - Math.max(start, tailStart));
  const offset = bodyOffset + (start < head ? start : head + Math.max(0, start - tailStart));
  const stored = inHead + inTail;
  return frame.cut_at !== undefined && stored < end - start
    ? { offset, stored, cutAt: inHead }
    : { offset, stored };
}

/** The nearest place at or before `end` that is not inside a UTF-8 character. */
function characterBoundary(bytes: Uint8Array, end: number): number {
  for (let start = end - 1; start >= 0 && start > end - 4; start--) {
    const byte = bytes[start]!;
    if (byte < 0x80) break;
    if (byte < 0xc0) continue;
    const length = byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
    return start + length > end ? start : end;
  }
  return end;
}

/** At most `maxBytes` of a text. Give `totalBytes` when `bytes` is only its start. */
export function excerpt(bytes: Uint8Array, maxBytes: number, totalBytes = bytes.length): Excerpt {
  const limit = Math.max(0, Math.min(bytes.length, maxBytes));
  const truncated = limit < totalBytes;
  const end = truncated ? characterBoundary(bytes, limit) : limit;
  return { text: sourceOf(bytes, { start: 0, end }), bytes: totalBytes, truncated };
}
