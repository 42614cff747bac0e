import { createHash } from 'node:crypto';
import { readFrameFacts, type FrameFacts } from '../../shared/protocol/facts';
import type { MessageFacts } from '../../shared/recording/records';
import type { SecretFinder } from '../../shared/secrets/finder';
import { maskName } from '../../shared/secrets/mask';
import { maskRanges, sliceRanges, TooManySecretsError, type Range } from '../../shared/secrets/ranges';
import { keyedHash } from '../files/keyed-hash';
import { FrameAssembler, type CutFrame } from './frame-assembler';

/** The ends of a cut frame are searched for secrets this far beyond what is stored of them. */
const CUT_MARGIN_BYTES = 8192;
export const MAX_SENT_SECRETS = 16;
const MAX_SENT_SECRET_BYTES = 4096;
const CROWDED_FRAME_BYTES = 1024 * 1024;

/** A frame as it goes to disk. */
export interface StoredFrame extends FrameFacts {
  wire: number;
  bytes: Buffer;
  masked: Range[];
  cutAt?: number;
  /** The first secrets that were masked in a call, as its JSON spells them. Never stored. */
  sentSecrets?: string[];
}

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Reads a frame's facts, then masks it in place. Without a finder nothing is masked. */
export function toStoredFrame(frame: Buffer | CutFrame, finder: SecretFinder | undefined): StoredFrame {
  if (!Buffer.isBuffer(frame)) return storeEnds(frame, finder);
  // What cannot be masked is not stored: it is cut like a frame that is too large.
  return (
    unlessCrowded(frame, finder) ??
    storeEnds(new FrameAssembler(CROWDED_FRAME_BYTES).finish(frame) as CutFrame, finder)
  );
}

/**
 * Replaces the plain hash of arguments that hold a secret. `judged` is the same frame, masked.
 * Without a key, such a call has no identity.
 */
export function keyHashes(frame: StoredFrame, judged: StoredFrame, home: string): void {
  frame.messages.forEach((facts, index) => {
    const { hash } = facts;
    if (hash === undefined || (judged.messages[index] && !judged.messages[index].args_masked)) return;
    facts.hash = undefined;
    try {
      facts.keyed_hash = keyedHash(hash, home);
    } catch {
      // The rest of the session is still worth recording.
    }
  });
}

/** Undefined, with the bytes untouched, if they hold too many secrets. */
function unlessCrowded(...input: Parameters<typeof readAndMask>): StoredFrame | undefined {
  try {
    return readAndMask(...input);
  } catch (error) {
    if (error instanceof TooManySecretsError) return undefined;
    throw error;
  }
}

function storeEnds(frame: CutFrame, finder: SecretFinder | undefined): StoredFrame {
  const { skeleton, originalOffset } = frame.skimmer;
  const { messages, stray }: FrameFacts = unlessCrowded(skeleton, finder, originalOffset) ?? {
    messages: [],
    stray: 'too-many-values',
  };
  const margin = Math.min(CUT_MARGIN_BYTES, frame.head.length >> 1);
  const cutAt = frame.head.length - margin;
  const inHead = sliceRanges(finder?.inText(frame.head.toString('latin1')) ?? [], 0, cutAt);
  const inTail = sliceRanges(finder?.inText(frame.tail.toString('latin1')) ?? [], margin, frame.tail.length);
  const masked = [...inHead, ...inTail.map(([start, end]): Range => [cutAt + start, cutAt + end])];
  const bytes = Buffer.concat([frame.head.subarray(0, cutAt), frame.tail.subarray(margin)]);
  maskRanges(bytes, masked);
  return { messages, stray, wire: frame.wire, bytes, masked, cutAt };
}

function readAndMask(
  bytes: Buffer,
  finder: SecretFinder | undefined,
  originalOffset?: (offset: number) => number,
): StoredFrame {
  const { messages, stray } = readFrameFacts(bytes, sha256, originalOffset);
  const frame: StoredFrame = { messages, stray, wire: bytes.length, bytes, masked: [] };
  if (!finder) return frame;
  const text = bytes.toString('latin1');
  const isJson = !stray || stray === 'not-json-rpc' || stray === 'too-many-values';
  frame.masked = isJson ? finder.inJson(text, bytes) : finder.inText(text);
  if (frame.masked.length === 0) return frame;

  const hasCalls = messages.some((message) => message.hash !== undefined);
  if (hasCalls) {
    frame.sentSecrets = frame.masked
      .slice(0, MAX_SENT_SECRETS)
      .flatMap(([start, end]) =>
        end - start > MAX_SENT_SECRET_BYTES ? [] : bytes.toString('utf8', start, end),
      );
  }
  maskRanges(bytes, frame.masked);
  const maskedMessages = hasCalls ? readFrameFacts(bytes, sha256, originalOffset).messages : [];
  messages.forEach((message, index) => maskFacts(message, maskedMessages[index], finder));
  return frame;
}

/** What links messages stays as it was sent. What is shown or shared must not give a secret away. */
function maskFacts(facts: MessageFacts, masked: MessageFacts | undefined, finder: SecretFinder): void {
  if (facts.hash !== undefined && facts.hash !== masked?.hash) facts.args_masked = true;
  if (facts.tool) facts.tool = maskName(finder, facts.tool);
  for (const key of ['name', 'version', 'protocol'] as const) {
    if (facts.peer?.[key]) facts.peer[key] = maskName(finder, facts.peer[key]);
  }
}
