// Writes one row of the reader as pieces of text, each with its colour, its match and whether a model reads it.
import { QUOTE } from '../../anatomy/payloads';
import { sizeOf, sourceOf, utf8, type Span } from '../../json/outline';
import { OPEN_BRACKET } from '../../json/scanner';
import { excerpt } from '../../measure/location';
import { countOf, formatCount } from '../../text/format';
import { revealInline, revealInvisible } from '../../text/invisible';
import { firstWhere, type Layer } from './layer';
import type { Entry } from './layout';
import { bytewise, type Matches } from './matches';
import { childrenOf, containerOf, isString, pathTo, textOf, type Stretch, type TreeNode } from './nodes';
import { MAX_COLUMNS, type Piece, type ReaderRow, type View } from './view';

/** Fewer are counted at a glance. */
const FEW_ITEMS = 3;
const PREVIEW_BYTES = 400;
const TOKEN = /("(?:[^"\\]|\\[^])*("?))(\s*:)?|[^\s"[\]{},]+|\S/g;

export interface RowContext {
  view: View;
  matches: Matches;
  /** The result has no other block. */
  isAlone: boolean;
  /** What the chosen host's model reads of the block, and what it gets in its place. */
  read: Span[] | undefined;
  note: string | undefined;
}

class RowWriter {
  readonly pieces: Piece[] = [];
  private readonly base: Layer;

  constructor(
    private readonly entry: Entry,
    private readonly context: RowContext,
  ) {
    const { root, media } = entry.block;
    this.base = media ? root.layer : textOf(root).layer;
  }

  /** Where a byte lies in the block's own text. */
  offsetOf(layer: Layer, at: number): number {
    return layer.within(at, this.base);
  }

  /** Words of ours. With a place, they are marked as the byte there is. */
  say(text: string, tone: Piece['tone'], place?: { layer: Layer; start: number }): void {
    this.pieces.push({
      text,
      tone,
      isRead: place && this.isRead(this.offsetOf(place.layer, place.start)),
    });
  }

  /** The result's own text, split wherever a match or the model's reading begins or ends. */
  quote({ layer, start, end }: Stretch, tone: Piece['tone'], reveal = revealInline): void {
    const { matches, read = [], view } = this.context;
    const outer = (at: number): number => this.offsetOf(layer, at);
    const whole = { start: outer(start), end: outer(end) };
    const found = matches.within(this.entry.block.index, whole);
    const edges = [...found, ...read]
      .flatMap((span) => [span.start, span.end])
      .filter((edge) => whole.start < edge && edge < whole.end)
      .map((edge) => start + firstWhere(end - start, (at) => outer(start + at) >= edge));
    const cuts = [...new Set([start, ...edges, end])].sort((a, b) => a - b);
    for (const [at, from] of cuts.slice(0, -1).entries()) {
      const place = outer(from);
      const match = found.find((span) => span.start <= place && place < span.end)?.match;
      this.pieces.push({
        text: reveal(sourceOf(layer.bytes, { start: from, end: cuts[at + 1]! })),
        tone,
        isRead: this.isRead(place),
        match: match === undefined ? undefined : match === view.match ? 'current' : 'other',
      });
    }
  }

  /** Of a long one, only the start. */
  quoteStart(text: Stretch, tone: Piece['tone'], maxBytes: number): boolean {
    const shown = excerpt(text.layer.bytes.subarray(text.start, text.end), maxBytes);
    const end = shown.truncated ? text.start + utf8(shown.text).length : text.end;
    this.quote({ layer: text.layer, start: text.start, end }, tone);
    if (shown.truncated) this.say('…', 'quiet');
    return !shown.truncated;
  }

  string(layer: Layer, span: Span, tone: Piece['tone'], text = textIn(layer, span)): void {
    this.quote({ layer, start: span.start, end: span.start + 1 }, tone);
    if (this.quoteStart(text, tone, 4 * MAX_COLUMNS) && layer.bytes[span.end - 1] === QUOTE)
      this.quote({ layer, start: span.end - 1, end: span.end }, tone);
  }

  /** The start of a folded container, on one line. */
  preview({ layer, start, end }: Stretch): void {
    const source = bytewise(layer.bytes.subarray(start, Math.min(end, start + PREVIEW_BYTES)));
    for (const { 0: token, 1: string, 3: colon, index } of source.matchAll(TOKEN)) {
      const at = start + index;
      if (string) this.string(layer, { start: at, end: at + string.length }, colon ? 'quiet' : 'string');
      else this.quote({ layer, start: at, end: at + token.length }, /\w/.test(token) ? 'literal' : 'quiet');
      if (colon || token === ',') this.say(colon ? ': ' : ' ', 'quiet', { layer, start: at });
    }
    if (end - start > PREVIEW_BYTES) this.say('…', 'quiet');
  }

  private isRead(offset: number): boolean | undefined {
    const { read } = this.context;
    return (
      read && (read[firstWhere(read.length, (at) => read[at]!.end > offset)]?.start ?? Infinity) <= offset
    );
  }
}

function textIn(outer: Layer, span: Span): Stretch {
  const layer = outer.inside(span);
  return { layer, start: 0, end: layer.bytes.length };
}

function writeName(row: RowWriter, { node, block }: Entry, { read, note }: RowContext): void {
  const { layer, lead, keyEnd, index = 0, range } = node;
  if (range) row.say(`${formatCount(index)} … ${formatCount(index + range.count - 1)}`, 'key');
  else if (node.parent) {
    if (keyEnd) row.string(layer, { start: lead, end: keyEnd }, 'key');
    else row.say(String(index), 'quiet');
    row.say(': ', 'quiet', keyEnd ? { layer, start: keyEnd } : undefined);
  } else if (block.heading !== null) {
    row.say(`${revealInline(block.heading.slice(0, 100))} `, 'label');
    if (read?.length === 0) row.say(`${note ?? 'not read by the model'} `, 'note');
    if (block.detail) row.say(`${revealInline(block.detail.slice(0, 500))} `, 'quiet');
  }
}

function writeContainer(row: RowWriter, { node, isOpen }: Entry, container: Stretch): void {
  const isArray = container.layer.bytes[container.start] === OPEN_BRACKET;
  const isQuoted = !!node.parent && container.layer !== node.layer;
  if (isQuoted) row.say('JSON in a string ', 'label');
  if (isOpen === undefined || (!isOpen && !isArray)) return row.preview(container);
  childrenOf(node);
  const count = countOf(node.count!, isArray ? 'item' : 'key');
  if (isOpen) return row.say(isArray ? `[${count}]` : `{${count}}`, 'quiet');
  if (node.count! > FEW_ITEMS) row.say(`(${formatCount(node.count!)}) `, 'quiet');
  row.preview(container);
}

function writeHead(row: RowWriter, entry: Entry, context: RowContext): void {
  const { node, block, isOpen } = entry;
  writeName(row, entry, context);
  if (node.range || block.media) return;
  const container = context.view.plain ? null : containerOf(node);
  if (container) writeContainer(row, entry, container);
  else if (isOpen) return;
  else if (isOpen === false) row.quoteStart(textOf(node), toneOf(node), PREVIEW_BYTES);
  else if (isString(node)) row.string(node.layer, node, 'string', textOf(node));
  else row.quote(node, 'literal');
}

const toneOf = (node: TreeNode): Piece['tone'] =>
  !node.parent ? undefined : isString(node) ? 'string' : 'literal';

/** The `line`th of an entry's rows. */
export function rowOf(entry: Entry, line: number, context: RowContext): ReaderRow {
  const { node, block, hasHead, lines } = entry;
  const writer = new RowWriter(entry, context);
  const row: ReaderRow = {
    id: node.id,
    path: pathTo(node, block.path),
    depth: entry.depth,
    pieces: writer.pieces,
    parent: entry.parent,
    bytes: node.parent ? node.layer.within(node.end) - node.layer.within(node.lead) : block.bytes,
    showsSize: line === 0 && (hasHead || !context.isAlone),
    spot: { block: block.index, offset: node.parent ? writer.offsetOf(node.layer, node.lead) : null },
  };
  if (line === 0 && !node.parent) {
    const isHeading = block.heading !== null;
    row.block = { isHeading, number: context.isAlone || isHeading ? undefined : block.index };
  }
  if (hasHead && line === 0) {
    writeHead(writer, entry, context);
    return { ...row, isOpen: entry.isOpen };
  }
  if (hasHead) row.parent = entry.position;
  if (!lines) return { ...row, image: { mimeType: block.mimeType!, position: entry.position + 1 } };
  const { layer, end: last } = textOf(node);
  const at = line - (hasHead ? 1 : 0);
  const [start, next] = [lines.starts[at]!, lines.starts[at + 1]];
  const end = next ?? last;
  const ending = /\r?\n$/.exec(bytewise(layer.bytes.subarray(Math.max(start, end - 2), end)))?.[0] ?? '';
  writer.quote({ layer, start, end: end - ending.length }, toneOf(node), revealInvisible);
  row.spot.offset = writer.offsetOf(layer, start);
  if (sizeOf(textOf(node)) === 0) writer.say('empty text', 'label');
  return { ...row, depth: node.parent ? entry.depth + 1 : 0, wraps: next !== undefined && !ending };
}
