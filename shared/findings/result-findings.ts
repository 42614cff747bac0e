import { isTooRichToParse, sizeOf, utf8, type JsonNode } from '../json/outline';
import { indentJson, minifyJson } from '../json/reformat';
import { isObject } from '../protocol/tool';
import { formatList } from '../text/format';
import { dominantField, withoutField, type DominantField } from './dominant-field';
import { effectOf, readerOf, type Effect, type Reader } from './readings';
import { holdsAllOf, repeatedBlocks } from './repeated-text';
import { readHalves, rewritten, textBlockJson, type Halves, type Rewrite } from './reply-halves';
import { layoutBytesOf, unquoteInPlace } from './unquote-in-place';

export type ResultFindingKind = 'sent-twice' | 'pretty-printed' | 'dominant-field';

/** A reply's smaller form. */
interface Saving {
  kind: ResultFindingKind;
  /** A sentence. It may quote a server's field name. */
  text: string;
  /** Wire bytes, if this alone were changed. The savings of one reply overlap, so never add them up. */
  savedBytes: number;
  /** Of a dominant field. */
  path?: string;
}

export type ResultFinding = Saving & Effect & { advice: string };

/** The rewrite is made only for a saving that is worth showing. */
type Candidate = Saving & { rewrite: () => Rewrite };

/** Smaller savings are not worth a reader's time. */
export const MIN_SAVED_BYTES = 100;
const MIN_SAVED_SHARE = 0.05;
const MIN_FIELD_BYTES = 2000;
const PATH_LENGTH = 80;

/** Some hosts read the text alone, and none reads structuredContent alone, so the text is the copy to keep. */
const ADVICE: Record<ResultFindingKind, string> = {
  'sent-twice':
    'Send it all once, as plain text or one compact JSON object, without structuredContent or an outputSchema.',
  'pretty-printed': 'Send compact JSON.',
  'dominant-field': 'Unless it is the answer, send it only when a parameter asks for it.',
};

/** `losers` are the hosts whose models would read less of the smaller form. */
export function adviceFor(kind: ResultFindingKind, losers: string[]): string {
  if (losers.length === 0) return ADVICE[kind];
  return `Shorten the result first: at this size, changing it would lose data in ${formatList(losers)}.`;
}

/** What would make one reply to `tools/call` smaller, the largest saving first. */
export function resultFindings(bytes: Uint8Array): ResultFinding[] {
  return isTooRichToParse(bytes) ? [] : savingsOf(readHalves(bytes), readerOf(bytes));
}

export function savingsOf(halves: Halves, reader: Reader): ResultFinding[] {
  const { bytes, elements, blocks, structured } = halves;
  if (elements.length === 0 && !structured) return [];
  const unquoted = blocks
    .filter(({ data }) => data !== undefined)
    .map(({ literal, text }) => ({
      text,
      ...unquoteInPlace(bytes.subarray(literal.start + 1, literal.end - 1)),
    }));
  const layout = unquoted.reduce((sum, { layoutBytes }) => sum + layoutBytes, layoutBytesOf(bytes));
  const documents = unquoted.map(({ json }) => json);
  if (structured) documents.push(bytes.subarray(structured.node.start, structured.node.end));

  const least = Math.max(MIN_SAVED_BYTES, bytes.length * MIN_SAVED_SHARE);
  return [
    ...sentTwice(halves),
    prettyPrinted(halves, layout, new Map(unquoted.map(({ text, layoutBytes }) => [text, layoutBytes]))),
    ...oneField(halves, dominantField(documents, bytes.length)),
  ]
    .filter(({ savedBytes }) => savedBytes >= least)
    .sort((a, b) => b.savedBytes - a.savedBytes)
    .map(({ rewrite, ...saving }) => {
      const effect = tryEffect(reader, halves, rewrite);
      return { ...saving, ...effect, advice: adviceFor(saving.kind, effect.losers) };
    });
}

/** Unknown for data that is nested too deeply to be written again. */
function tryEffect(reader: Reader, halves: Halves, rewrite: () => Rewrite): Effect {
  try {
    return effectOf(reader, rewritten(halves, rewrite()));
  } catch (error) {
    if (error instanceof RangeError) return { losers: [], modelSavings: [] };
    throw error;
  }
}

function sentTwice({ bytes, result, blocks, structured }: Halves): Candidate[] {
  const repeats = structured ? repeatedBlocks(blocks, structured.data) : [];
  if (!structured || repeats.length === 0) return [];
  // Where structuredContent holds more than the blocks that repeat it, its JSON takes their place.
  // So too for a bare list, which Gemini CLI refuses without structuredContent.
  const texts: Map<JsonNode, string | null> =
    holdsAllOf(repeats, structured.data) && !Array.isArray(repeats[0]!.data)
      ? compacted(repeats)
      : new Map(repeats.map(({ node }, index) => [node, index === 0 ? minifyJson(structured.json) : null]));
  const { keyStart } = result!.members!.find(({ value }) => value === structured.node)!;
  let savedBytes = structured.node.end - keyStart + ','.length;
  for (const [node, text] of texts)
    savedBytes += sizeOf(node) - (text === null ? -','.length : utf8(textBlockJson(text)).length);
  // The saving also counts the layout that the kept copy loses, which is no repeat.
  const textBytes = repeats.reduce((sum, { node }) => sum + sizeOf(node), 0);
  const repeatedBytes = Math.min(textBytes, sizeOf(structured.node));
  const text = `${describeShare(repeatedBytes, bytes)} of this reply is a repeat: the same data is sent as text and as structuredContent.`;
  return [{ kind: 'sent-twice', text, savedBytes, rewrite: () => ({ texts, structured: null }) }];
}

/** A text that structuredContent wraps, as in `{"content": TEXT}`, is made compact by the same edit. */
function prettyPrinted(
  { bytes, blocks, structured }: Halves,
  layout: number,
  layoutOfText: Map<unknown, number>,
): Candidate {
  const members = isObject(structured?.data) ? Object.entries(structured.data) : [];
  const wrapped = members.reduce((sum, [, value]) => sum + (layoutOfText.get(value) ?? 0), 0);
  const savedBytes = layout + wrapped;
  const compact = ([key, value]: [string, unknown]): [string, unknown] => [
    key,
    layoutOfText.has(value) ? minifyJson(value as string) : value,
  ];
  const rewrite = (): Rewrite => ({
    texts: compacted(blocks),
    ...(wrapped > 0 && { structured: JSON.stringify(Object.fromEntries(members.map(compact))) }),
  });
  const text = `${describeShare(savedBytes, bytes)} of this reply is layout: its JSON is pretty-printed.`;
  return { kind: 'pretty-printed', text, savedBytes, rewrite };
}

function oneField({ bytes, blocks, structured }: Halves, field: DominantField | undefined): Candidate[] {
  if (!field || field.bytes < MIN_FIELD_BYTES) return [];
  const path = field.path.length > PATH_LENGTH ? `…${field.path.slice(-PATH_LENGTH)}` : field.path;
  const without = (data: unknown): string => JSON.stringify(withoutField(data, field.keys));
  const rewrite = (): Rewrite => ({
    texts: new Map(
      blocks
        .filter(({ data }) => data !== undefined)
        .map(({ node, text, data }) => [
          node,
          text.trim().includes('\n') ? indentJson(without(data)) : without(data),
        ]),
    ),
    structured: structured && without(structured.data),
  });
  const text = `${describeShare(field.bytes, bytes)} of this reply is one field: ${path}.`;
  return [{ kind: 'dominant-field', text, savedBytes: field.bytes, path, rewrite }];
}

function compacted(blocks: Halves['blocks']): Map<JsonNode, string> {
  return new Map(
    blocks.filter(({ data }) => data !== undefined).map(({ node, text }) => [node, minifyJson(text)]),
  );
}

function describeShare(saved: number, reply: Uint8Array): string {
  const share = saved / reply.length;
  return Math.abs(share - 0.5) <= 0.05 ? 'About half' : `${Math.min(99, Math.round(share * 100))}%`;
}
