// Loading the tokenizer takes a moment, so this file is imported only by the token worker, or on demand.
import { StringCursor, withPlainLetters } from '../../../shared/anatomy/json-string';
import { eachPayload } from '../../../shared/anatomy/payloads';
import {
  isTooRichToParse,
  member,
  sizeOf,
  sourceOf,
  stringOf,
  tryOutline,
  utf8,
} from '../../../shared/json/outline';
import { minifyJson } from '../../../shared/json/reformat';
import type { ToolReport } from '../../../shared/measure/report';
import { readResult } from '../../../shared/measure/result-outline';
import {
  sumTokens,
  type FrameTokens,
  type TokenEstimate,
  type ToolTokens,
} from '../../../shared/tokens/estimate';
import { countTokens } from './vocabulary';

const MAX_COUNTED_BYTES = 256_000;
const MAX_LISTING_BYTES = 2_000_000;
const SAMPLE_BYTES = 2000;
/** The tokenizer merges each of these as one piece, at a cost that grows faster than its length. */
const LONG_RUN = /[\p{L}\p{M}]{200}|[^\s\p{L}\p{N}]{200}|\s{200}|[\r\n/]{200}/gu;
/** Far quicker to rule out. */
const MAY_HAVE_LONG_RUN = /(?:^|\s)\S{200}|[\s/]{200}/;
/** To the model, a server's `<|endoftext|>` is ordinary text. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };

function count(text: string): number {
  if (!MAY_HAVE_LONG_RUN.test(text)) return countTokens(text, AS_TEXT);
  let [tokens, start] = [0, 0];
  for (const run of text.matchAll(LONG_RUN)) {
    const end = run.index + run[0].length;
    tokens += countTokens(text.slice(start, end), AS_TEXT);
    start = end;
  }
  return tokens + countTokens(text.slice(start), AS_TEXT);
}

/** Counts at most about `limit` bytes of UTF-8. */
export function estimateTokens(bytes: Uint8Array, limit = MAX_COUNTED_BYTES): TokenEstimate {
  if (bytes.length <= Math.max(limit, SAMPLE_BYTES))
    return { tokens: count(sourceOf(bytes)), sampled: false };
  const samples = Math.max(1, Math.floor(limit / SAMPLE_BYTES));
  const stride = bytes.length / samples;
  let tokens = 0;
  for (let sample = 0; sample < samples; sample++) {
    const start = Math.floor(sample * stride + (stride - SAMPLE_BYTES) / 2);
    tokens += count(sourceOf(bytes, { start, end: start + SAMPLE_BYTES }));
  }
  return { tokens: Math.round((tokens * stride) / SAMPLE_BYTES), sampled: true };
}

/** Counts at most `share` of a long text. */
export function textTokens(text: string, share = 1): TokenEstimate {
  const bytes = utf8(text);
  return estimateTokens(bytes, Math.min(MAX_COUNTED_BYTES, bytes.length * share));
}

/** What a reply says outside its text and structured content: an error, or links to resources. */
function otherWords(frame: Uint8Array): { words: string[]; isReply: boolean } {
  const { content, error } = readResult(frame);
  const links = (content?.elements ?? []).filter(
    (block) => stringOf(frame, member(block, 'type')) === 'resource_link',
  );
  const nodes = error ? [tryOutline(frame, 1, error)] : links;
  const words = nodes.flatMap((node) =>
    (node?.members ?? []).map(({ value }) => stringOf(frame, value) ?? sourceOf(frame, value)),
  );
  return { words, isReply: (content ?? error) !== undefined };
}

export function frameTokens(frame: Uint8Array): FrameTokens {
  const decoded = new Uint8Array(frame.length);
  let [length, structuredJson, hasPayload, hasMedia] = [0, '', false, false];
  // Minifying takes memory for each token, so millions of them are counted as they were sent.
  const compact = isTooRichToParse(frame) ? String : minifyJson;
  eachPayload(frame, (part, span) => {
    hasPayload = true;
    if (part === 'structured') structuredJson += compact(sourceOf(frame, span));
    else if (part === 'media') hasMedia ||= sizeOf(span) > '""'.length;
    else length += new StringCursor(frame, span).advance(Infinity, decoded.subarray(length)).decoded;
  });
  const text = estimateTokens(decoded.subarray(0, length));
  const structured = estimateTokens(withPlainLetters(utf8(structuredJson)));
  const { words, isReply } = otherWords(frame);
  const rest = hasPayload || isReply ? textTokens(words.join(' ')) : estimateTokens(withPlainLetters(frame));
  return { frame: sumTokens([text, structured, rest]), text, structured, hasMedia };
}

export function toolTokens(reports: Pick<ToolReport, 'name' | 'definitionJson'>[]): ToolTokens {
  const listed = reports.flatMap(({ name, definitionJson }) =>
    definitionJson === null ? [] : { name, bytes: utf8(definitionJson) },
  );
  const share = MAX_LISTING_BYTES / listed.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const tools = listed.map(({ name, bytes }) => ({ name, ...estimateTokens(bytes, bytes.length * share) }));
  return { declared: sumTokens(tools), tools };
}
