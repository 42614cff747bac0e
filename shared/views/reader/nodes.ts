// A result as a tree of places in its bytes. A node's inside is read only when it is asked for.
import { mayHoldJson, pathOf } from '../../anatomy/path-tree';
import { QUOTE } from '../../anatomy/payloads';
import { MAX_JSON_DEPTH, stringOf, tryOutline, type Span } from '../../json/outline';
import { CLOSE_BRACE, CLOSE_BRACKET, JsonScanner, OPEN_BRACE, OPEN_BRACKET } from '../../json/scanner';
import type { Layer } from './layer';

/** A container with more children than this shows them in ranges of this many. */
const RANGE_SIZE = 1000;

export interface Stretch extends Span {
  layer: Layer;
}

export interface TreeNode extends Stretch {
  /** The indexes that lead to it, from its block's on. */
  id: string;
  parent?: TreeNode;
  /** Where its key begins, or else its value. */
  lead: number;
  keyEnd?: number;
  index?: number;
  /** A range of its parent's children, which begins at `index`. */
  range?: { closer: number; count: number };
  /** Filled on demand. Null if it is neither a container nor a string that holds one. */
  container?: Stretch | null;
  children?: TreeNode[];
  count?: number;
  text?: Stretch;
}

export const isString = ({ layer, start, range }: TreeNode): boolean =>
  !range && layer.bytes[start] === QUOTE;

const opens = (byte: number | undefined): boolean => byte === OPEN_BRACE || byte === OPEN_BRACKET;

/** The object or array that is all of a layer, if it is one. */
export function containerIn(layer: Layer): Stretch | null {
  const { bytes } = layer;
  if (!opens(new JsonScanner(bytes, 0, bytes.length).peek())) return null;
  const value = tryOutline(bytes, 0);
  return value ? { layer, start: value.start, end: value.end } : null;
}

/** A string's value, or any other value as it was written. */
export function textOf(node: TreeNode): Stretch {
  if (node.text || !isString(node)) return node.text ?? node;
  const layer = node.layer.inside(node);
  return (node.text = { layer, start: 0, end: layer.bytes.length });
}

export function containerOf(node: TreeNode): Stretch | null {
  if (node.container !== undefined) return node.container;
  const { bytes } = node.layer;
  if (node.id.length > MAX_JSON_DEPTH) return null;
  if (node.range || opens(bytes[node.start])) return node;
  const isQuoted = isString(node) && mayHoldJson(bytes, node.start);
  return (node.container = isQuoted ? containerIn(textOf(node).layer) : null);
}

export function childrenOf(node: TreeNode): TreeNode[] {
  if (node.children) return node.children;
  const container = containerOf(node);
  if (!container) return [];
  const { layer, start, end } = container;
  const scanner = new JsonScanner(layer.bytes, start, layer.bytes.length);
  const closer = node.range?.closer ?? (layer.bytes[start] === OPEN_BRACE ? CLOSE_BRACE : CLOSE_BRACKET);
  const first = node.range ? node.index! : 0;
  const [children, ranges]: [TreeNode[], TreeNode[]] = [[], []];
  let count = 0;
  for (let more = !!node.range || scanner.open(closer); more; count++) {
    scanner.peek();
    const lead = scanner.at;
    const keyEnd = closer === CLOSE_BRACE ? scanner.skipKey() : undefined;
    scanner.peek();
    const value = scanner.at;
    scanner.skipValue();
    if (count < RANGE_SIZE) {
      const [id, index] = [`${node.id}.${count}`, first + count];
      children.push({ id, parent: node, layer, lead, keyEnd, index, start: value, end: scanner.at });
    }
    if (count % RANGE_SIZE === 0) {
      const [id, range] = [`${node.id}.${ranges.length}`, { closer, count: 0 }];
      ranges.push({ id, parent: node, layer, lead, index: count, range, start: lead, end: lead });
    }
    const last = ranges.at(-1)!;
    last.end = scanner.at;
    last.range!.count++;
    more = scanner.at < end && scanner.next(closer);
  }
  node.count = count;
  return (node.children = count > RANGE_SIZE ? ranges : children);
}

/** In the anatomy's notation, where `›` enters the JSON in a string. */
export function pathTo(node: TreeNode, blockPath: string): string {
  const { parent, layer, lead, keyEnd } = node;
  if (!parent) return blockPath;
  const above = pathTo(parent, blockPath);
  if (node.range) return above;
  const entersString = layer !== (parent.range ? parent.parent! : parent).layer;
  if (keyEnd === undefined) return `${above}${entersString && above ? ' › ' : ''}[${node.index}]`;
  const key = stringOf(layer.bytes, { type: 'string', start: lead, end: keyEnd })!;
  return pathOf(above, key, entersString && above !== '', Infinity);
}
