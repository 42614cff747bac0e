import { member, sizeOf, sourceOf, stringOf, type JsonNode } from '../json/outline';
import { readResult } from '../measure/result-outline';
import { dominantField } from './dominant-field';
import { repeatedBlocks, type TextBlock } from './repeated-text';
import { layoutBytesOf, unquoteInPlace } from './unquote-in-place';

export type ResultFindingKind = 'sent-twice' | 'pretty-printed' | 'dominant-field';

export interface ResultFinding {
  kind: ResultFindingKind;
  /** A sentence. It may quote a server's field name. */
  text: string;
  /** Wire bytes, if this alone were changed. The savings of one reply overlap, so never add them up. */
  savedBytes: number;
  /** Of a dominant field. */
  path?: string;
}

/** Smaller savings are not worth a reader's time. */
export const MIN_SAVED_BYTES = 100;
const MIN_SAVED_SHARE = 0.05;
const MIN_FIELD_BYTES = 2000;
const PATH_LENGTH = 80;

interface Block extends TextBlock {
  node: JsonNode;
  literal: JsonNode;
}

/** What would make one reply to `tools/call` smaller, the largest saving first. */
export function resultFindings(bytes: Uint8Array): ResultFinding[] {
  const { content, structured } = readResult(bytes);
  if (!content && !structured) return [];
  const elements = content?.elements ?? [];
  const blocks = elements.flatMap((node) => textBlock(bytes, node));
  const unquoted = blocks
    .filter(({ data }) => data !== undefined)
    .map(({ literal }) => unquoteInPlace(bytes.subarray(literal.start + 1, literal.end - 1)));
  const share = (saved: number): string => describeShare(saved / bytes.length);
  const findings: ResultFinding[] = [];

  if (structured && blocks.length > 0) {
    const repeats = repeatedBlocks(blocks, JSON.parse(sourceOf(bytes, structured)));
    const commas = Math.min(repeats.length, elements.length - 1);
    const savedBytes = repeats.reduce((sum, { node }) => sum + sizeOf(node), commas);
    const text = `${share(savedBytes)} of this reply is a repeat: the same data is sent as text and as structuredContent.`;
    findings.push({ kind: 'sent-twice', text, savedBytes });
  }

  const layout = unquoted.reduce((sum, { layoutBytes }) => sum + layoutBytes, layoutBytesOf(bytes));
  findings.push({
    kind: 'pretty-printed',
    text: `${share(layout)} of this reply is layout: its JSON is pretty-printed.`,
    savedBytes: layout,
  });

  const documents = unquoted.map(({ json }) => json);
  if (structured) documents.push(bytes.subarray(structured.start, structured.end));
  const field = dominantField(documents, bytes.length);
  if (field && field.bytes >= MIN_FIELD_BYTES) {
    const path = field.path.length > PATH_LENGTH ? `…${field.path.slice(-PATH_LENGTH)}` : field.path;
    const text = `${share(field.bytes)} of this reply is one field: ${path}.`;
    findings.push({ kind: 'dominant-field', text, savedBytes: field.bytes, path });
  }

  const least = Math.max(MIN_SAVED_BYTES, bytes.length * MIN_SAVED_SHARE);
  return findings.filter(({ savedBytes }) => savedBytes >= least).sort((a, b) => b.savedBytes - a.savedBytes);
}

function textBlock(bytes: Uint8Array, node: JsonNode): Block[] {
  const literal = member(node, 'text');
  if (literal?.type !== 'string' || stringOf(bytes, member(node, 'type')) !== 'text') return [];
  const text = stringOf(bytes, literal)!;
  return [{ node, literal, text, data: dataIn(text) }];
}

function dataIn(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

function describeShare(share: number): string {
  return Math.abs(share - 0.5) <= 0.05 ? 'About half' : `${Math.min(99, Math.round(share * 100))}%`;
}
