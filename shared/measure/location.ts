import type { FrameRecord, MessageFacts } from '../recording/records';

/** Where a message's stored bytes are in its recording. */
export interface Location {
  offset: number;
  stored: number;
  /** When its middle was left out: how many of the stored bytes are its head. */
  cutAt?: number;
}

export type ReadBytes = (offset: number, length: number) => Uint8Array;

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
