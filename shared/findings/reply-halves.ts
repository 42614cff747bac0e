import { member, parsedJson, sourceOf, stringOf, utf8, type JsonNode } from '../json/outline';
import { readResult } from '../measure/result-outline';
import type { TextBlock } from './repeated-text';

export interface WireTextBlock extends TextBlock {
  node: JsonNode;
  literal: JsonNode;
}

/** A result's two halves: its content blocks, and its `structuredContent`. */
export interface Halves {
  bytes: Uint8Array;
  result: JsonNode | undefined;
  elements: JsonNode[];
  /** The text blocks among the elements. */
  blocks: WireTextBlock[];
  structured: { node: JsonNode; json: string; data: unknown } | undefined;
}

export function readHalves(bytes: Uint8Array): Halves {
  const { result, content, structured } = readResult(bytes);
  const elements = content?.elements ?? [];
  const json = structured ? sourceOf(bytes, structured) : '';
  return {
    bytes,
    result,
    elements,
    blocks: elements.flatMap((node) => textBlock(bytes, node)),
    structured: structured && { node: structured, json, data: JSON.parse(json) as unknown },
  };
}

export interface Rewrite {
  /** New text for some blocks. Null leaves one out. */
  texts?: Map<JsonNode, string | null>;
  /** New JSON. Null leaves it out. */
  structured?: string | null;
}

export const textBlockJson = (text: string): string => JSON.stringify({ type: 'text', text });

/** All that a host's rule reads of the reply, as it would be after a change. */
export function rewritten(
  halves: Halves,
  { texts, structured = halves.structured?.json }: Rewrite,
): Uint8Array {
  const content = halves.elements.flatMap((node) => {
    const text = texts?.get(node);
    return text === null ? [] : text === undefined ? sourceOf(halves.bytes, node) : textBlockJson(text);
  });
  const rest = structured ? `,"structuredContent":${structured}` : '';
  return utf8(`{"jsonrpc":"2.0","id":1,"result":{"content":[${content.join()}]${rest}}}`);
}

function textBlock(bytes: Uint8Array, node: JsonNode): WireTextBlock[] {
  const literal = member(node, 'text');
  if (literal?.type !== 'string' || stringOf(bytes, member(node, 'type')) !== 'text') return [];
  const text = stringOf(bytes, literal)!;
  return [{ node, literal, text, data: dataIn(text) }];
}

/** Undefined unless the text is a JSON object or array. */
export function dataIn(text: string): unknown {
  return /^\s*[[{]/.test(text) ? parsedJson(text) : undefined;
}
