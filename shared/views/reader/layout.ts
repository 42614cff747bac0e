// Decides which nodes are open, and how many rows each takes.
import { sizeOf, type Span } from '../../json/outline';
import { OPEN_BRACKET } from '../../json/scanner';
import type { Block } from './blocks';
import { breakLines, type Lines } from './lines';
import { childrenOf, containerOf, isString, textOf, type TreeNode } from './nodes';
import { SIZE_COLUMNS, type View } from './view';

/** A value up to this size starts open all the way down. */
const SMALL_BYTES = 2000;
/** Past this size, only a result's first blocks start open, and nothing opens all the way down. */
const LARGE_BYTES = 2_000_000;
const FIRST_BLOCKS = 3;
export const INDENT_COLUMNS = 2;
/** Deeper nodes stand no further to the right. */
export const MAX_INDENT = 12;
const MIN_COLUMNS = 12;
const PREVIEW_COLUMNS = 120;

/** A node that is on show. Its first row names it, unless `hasHead` is false; its `lines` follow. */
export interface Entry {
  block: Block;
  node: TreeNode;
  position: number;
  depth: number;
  parent: number | null;
  hasHead: boolean;
  isOpen?: boolean;
  lines?: Lines;
}

export interface Layout {
  entries: Entry[];
  total: number;
  widest: number;
}

const broken = new WeakMap<TreeNode, Lines & { columns: number }>();

function linesOf(node: TreeNode, columns: number): Lines {
  const text = textOf(node);
  const known = broken.get(node);
  if (known?.columns === columns) return known;
  const lines = breakLines(text.layer.bytes, text, columns);
  if (sizeOf(text) > SMALL_BYTES) broken.set(node, { ...lines, columns });
  return lines;
}

/** Whether a value that is no container stays on its key's row. */
function fits(node: TreeNode, columns: number): boolean {
  const room = columns - (node.keyEnd ? node.keyEnd - node.lead : String(node.index).length) - '": "'.length;
  if (sizeOf(node) <= 8) return true;
  if (room < 1 || sizeOf(node) > 6 * room) return false;
  if (!isString(node)) return sizeOf(node) <= room + 2;
  return linesOf(node, room).starts.length === 1;
}

/** An array of a few short values reads better on one row. */
function isShortList(node: TreeNode, columns: number): boolean {
  if (node.layer.bytes[node.start] !== OPEN_BRACKET || sizeOf(node) > PREVIEW_COLUMNS) return false;
  const items = childrenOf(node);
  const width = items.reduce((sum, item) => sum + sizeOf(item) + ', '.length, node.start - node.lead);
  return width <= columns && !items.some(containerOf);
}

/** What is small starts open, and so does the way to what is heavy: over half of the `whole` that holds it. */
function opensAtFirst({ block, node, depth }: Entry, whole: number, columns: number): boolean {
  if (node.range) return node.index === 0;
  if (!containerOf(node)) return sizeOf(node) <= SMALL_BYTES || sizeOf(node) > 0.9 * block.bytes;
  if (depth > MAX_INDENT || isShortList(node, columns)) return false;
  return sizeOf(block.root) <= SMALL_BYTES || sizeOf(node) > whole / 2;
}

export function layOut(blocks: Block[], view: View, readOf: (block: Block) => Span[] | undefined): Layout {
  const layout: Layout = { entries: [], total: 0, widest: 0 };
  const isLarge = blocks.reduce((sum, { bytes }) => sum + bytes, 0) > LARGE_BYTES;
  const indentOf = (depth: number): number => Math.min(depth, MAX_INDENT) * INDENT_COLUMNS;
  const roomAt = (depth: number): number => Math.max(MIN_COLUMNS, view.columns - indentOf(depth));

  function add(entry: Entry, rows = entry.lines?.starts.length ?? 0): void {
    const own = entry.hasHead
      ? Math.min(
          entry.node.end - entry.node.lead + 8,
          entry.isOpen === undefined ? Infinity : PREVIEW_COLUMNS,
        )
      : 0;
    layout.widest = Math.max(
      layout.widest,
      indentOf(entry.depth + 1) + Math.max(own, entry.lines?.widest ?? 0),
    );
    layout.entries.push(entry);
    layout.total += (entry.hasHead ? 1 : 0) + rows;
  }

  function holdsCut(block: Block, { layer, start, end }: TreeNode): boolean {
    const read = readOf(block);
    if (!read?.length || read.length > 2) return false;
    const [from, to] = [start, end].map((at) => layer.within(at, textOf(block.root).layer));
    return read.some((span) => [span.start, span.end].some((edge) => from! < edge && edge < to!));
  }

  function addChildren(above: Entry, opensAll: boolean): void {
    const { block, node: parent } = above;
    const depth = above.depth + 1;
    const whole = sizeOf(containerOf(parent)!);
    const isDeep = opensAll || (view.folds[parent.id] === 'deep' && whole <= LARGE_BYTES);
    for (const node of childrenOf(parent)) {
      const entry: Entry = {
        block,
        node,
        depth,
        position: layout.total,
        parent: above.position,
        hasHead: true,
      };
      const container = containerOf(node);
      const choice = view.folds[node.id];
      if (container ? !node.range && sizeOf(container) <= 2 : fits(node, roomAt(depth))) {
        add(entry);
        continue;
      }
      const opens = opensAtFirst(entry, whole, roomAt(depth)) || holdsCut(block, node);
      entry.isOpen = choice ? choice !== 'closed' : isDeep || (opens && !view.folded);
      if (entry.isOpen && !container) entry.lines = linesOf(node, roomAt(depth + 1) + SIZE_COLUMNS);
      add(entry);
      if (entry.isOpen && container) addChildren(entry, isDeep);
    }
  }

  for (const block of blocks) {
    const { root: node, media, heading, index } = block;
    const isTree = !view.plain && containerOf(node) !== null;
    const hasHead = isTree || heading !== null;
    const entry: Entry = { block, node, depth: 0, position: layout.total, parent: null, hasHead };
    const startsOpen = view.folded
      ? blocks.length === 1
      : !isTree || !isLarge || index < FIRST_BLOCKS || block.type === 'structuredContent';
    const choice = view.folds[node.id];
    if (hasHead && media !== 'other') entry.isOpen = choice ? choice !== 'closed' : startsOpen;
    if (!media && !isTree && entry.isOpen !== false)
      entry.lines = linesOf(node, roomAt(0) + (hasHead || blocks.length === 1 ? SIZE_COLUMNS : 0));
    add(entry, media === 'image' && entry.isOpen ? view.imageRows : undefined);
    if (isTree && entry.isOpen) addChildren(entry, false);
  }
  return layout;
}
