import { sourceOf, type Span } from '../../json/outline';
import { locateParts } from '../../measure/content-parts';
import type { ModelText } from '../host-reading';
import { blockOfText, blocksOf, groupsOf, spansRead, type Block } from './blocks';
import { firstWhere } from './layer';
import { layOut, type Layout } from './layout';
import { Matches } from './matches';
import { childrenOf, textOf, type TreeNode } from './nodes';
import { rowOf } from './rows';
import type { BlockGroup, Page, Place, Spot, Target, View } from './view';

type Reading = Pick<ModelText, 'kept' | 'notes'>;

/** A result's blocks as one list of rows, of which any stretch can be had without writing the rest. */
export class ResultDocument {
  private readonly groups: BlockGroup[];
  private readonly numbered: number;
  private reading: Reading | null = null;
  private readonly read = new Map<Block, Span[]>();
  private laidOut: { key: string; layout: Layout } | undefined;
  private matches: Matches | undefined;

  private constructor(private readonly blocks: Block[]) {
    this.groups = groupsOf(blocks);
    this.numbered = blocks.length > 1 ? (blocks.findLast(({ heading }) => heading === null)?.index ?? 0) : 0;
  }

  /** Null if the message has no result, resource, prompt or error. */
  static ofMessage(message: Uint8Array): ResultDocument | null {
    const places = locateParts(message);
    return places && new ResultDocument(blocksOf(message, places));
  }

  static ofText(text: string): ResultDocument {
    return new ResultDocument([blockOfText(text)]);
  }

  /** Marks what one host's model reads, from now on. */
  mark(reading: Reading | null): void {
    if (reading === this.reading) return;
    this.reading = reading;
    this.read.clear();
    this.laidOut = undefined;
  }

  page(view: View, start: number, count: number): Page {
    const { entries, total, widest } = this.layout(view);
    const { groups, numbered } = this;
    const matches = this.matchesOf(view);
    const rows = Array.from({ length: Math.max(0, Math.min(count, total - start)) }, (_, offset) => {
      const position = start + offset;
      const entry = entries[firstWhere(entries.length, (at) => entries[at]!.position > position) - 1]!;
      const note = this.reading?.notes?.[entry.block.index];
      const context = { view, matches, isAlone: this.blocks.length === 1, read: this.readOf(entry.block) };
      return rowOf(entry, position - entry.position, { ...context, note: note && `the model ${note}` });
    });
    const bytes = groups.reduce((sum, group) => sum + group.bytes, 0);
    return { start, rows, total, widest, bytes, groups, numbered, matches: matches.count };
  }

  locate(view: View, target: Target): Place | null {
    const spot =
      target === 'match' ? this.matchesOf(view).at(view.match) : target === 'cut' ? this.cut() : target;
    const block = spot && this.blocks[spot.block];
    if (!block) return null;
    const { offset } = spot;
    const trail = offset === null || view.plain ? [block.root] : trailTo(block, offset);
    const open = (typeof target === 'string' ? trail : [])
      .map(({ id }) => id)
      .filter((id) => view.folds[id] !== 'deep');
    const folds = { ...view.folds, ...Object.fromEntries(open.map((id) => [id, 'open' as const])) };
    const { entries } = this.layout({ ...view, folds });
    const passed = new Set(trail);
    const { node, position, lines, hasHead } = entries.findLast((entry) => passed.has(entry.node))!;
    if (!lines || offset === null) return { open, position };
    const [{ layer }, base] = [textOf(node), textOf(block.root).layer];
    const line = firstWhere(lines.starts.length, (at) => layer.within(lines.starts[at]!, base) > offset) - 1;
    return { open, position: position + Math.max(0, line + (hasHead ? 1 : 0)) };
  }

  /** A node's text or JSON as the server wrote it. With no id, every block but media, each on a new line. */
  value(id: string | null): string | null {
    if (id === null) return this.blocks.flatMap(({ root, media }) => (media ? [] : valueOf(root))).join('\n');
    const [block, ...steps] = id.split('.').map(Number);
    let node = this.blocks[block!]?.root;
    for (const step of steps) node = node && childrenOf(node)[step];
    return node ? valueOf(node) : null;
  }

  private layout(view: View): Layout {
    const key = JSON.stringify([view.plain, view.columns, view.imageRows, view.folded, view.folds]);
    if (this.laidOut?.key !== key)
      this.laidOut = { key, layout: layOut(this.blocks, view, (block) => this.readOf(block)) };
    return this.laidOut.layout;
  }

  private matchesOf({ query, plain }: View): Matches {
    if (this.matches?.query !== query || this.matches.plain !== plain)
      this.matches = new Matches(this.blocks, query, plain);
    return this.matches;
  }

  private readOf(block: Block): Span[] | undefined {
    if (!this.reading) return undefined;
    const spans = this.read.get(block) ?? spansRead(block, this.reading.kept[block.index] ?? []);
    this.read.set(block, spans);
    return spans;
  }

  /** Where the model first stops reading a run of blocks, or else where it begins. */
  private cut(): Spot | undefined {
    const first = this.blocks.findIndex((block) => this.readOf(block)?.length);
    if (first < 0) return undefined;
    for (const block of this.blocks.slice(first)) {
      if (block.media || block.type !== this.blocks[first]!.type) continue;
      const { layer, start, end } = textOf(block.root);
      const stop = this.readOf(block)![0]?.end ?? start;
      if (sourceOf(layer.bytes, { start: stop, end: Math.min(end, stop + 100) }).trim())
        return { block: block.index, offset: stop === start ? null : stop };
    }
    return { block: first, offset: null };
  }
}

/** The nodes from a block's root down to the one that holds an offset in its text. */
function trailTo({ root }: Block, offset: number): TreeNode[] {
  const base = textOf(root).layer;
  const trail = [root];
  for (;;) {
    const children = childrenOf(trail.at(-1)!);
    const startsLater = (at: number): boolean =>
      children[at]!.layer.within(children[at]!.lead, base) > offset;
    const child = children[firstWhere(children.length, startsLater) - 1];
    if (!child || child.layer.within(child.end, base) <= offset) return trail;
    trail.push(child);
  }
}

function valueOf(node: TreeNode): string {
  const text = textOf(node);
  const source = sourceOf(text.layer.bytes, text);
  if (!node.range) return source;
  const closer = String.fromCharCode(node.range.closer);
  return `${closer === '}' ? '{' : '['}${source}${closer}`;
}
