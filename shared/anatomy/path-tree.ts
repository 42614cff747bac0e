import { sizeOf, type Span } from '../json/outline';
import type { JsonScanner } from '../json/scanner';
import { decodedBytes, StringCursor } from './json-string';
import {
  eachChild,
  ELEMENT,
  MESSAGE_SHAPE,
  QUOTE,
  scannerOf,
  type PayloadPart,
  type Shape,
} from './payloads';

export interface PathNode {
  /** Such as `result.content[].text › [].id`, where `›` enters JSON that was sent as a string. */
  path: string;
  /** `rest` is what a parent holds beside its other children: its key, punctuation, white space and plain values. */
  kind: 'value' | 'other-keys' | 'rest';
  part: PayloadPart | 'envelope';
  /** Wire bytes of all its occurrences, with their keys. */
  bytes: number;
  count: number;
  /** Its largest occurrence in the frame. */
  place: Span;
  /** Heaviest first. If there are any, they add up to `bytes`. */
  children: PathNode[];
}

const MAX_NODES = 2000;
const MAX_KEYS = 100;
const MAX_DEPTH = 24;
const MAX_KEY_LENGTH = 60;
/** Past the limits, a key still gets a node if its value is this share of the frame. */
const HEAVY_SHARE = 0.01;
const OTHER_KEYS = Symbol('other keys');

type Step = string | typeof ELEMENT | typeof OTHER_KEYS;

interface Branch {
  node: PathNode;
  shape: Shape | undefined;
  depth: number;
  steps: Map<Step, Branch>;
}

/** The frame itself, or the JSON inside one of its strings. Offsets are asked for in ascending order. */
interface Source {
  scanner: JsonScanner;
  toWire: (offset: number) => number;
  /** The string that holds it. */
  holder?: Branch;
}

/** Told, in order, of each stretch of the frame and the innermost path that holds it. */
type OnStretch = (owner: Pick<PathNode, 'path' | 'part'>, stretch: Span) => void;

export function pathTree(frame: Uint8Array, onStretch?: OnStretch): PathNode {
  const place = { start: 0, end: frame.length };
  const node: PathNode = {
    path: '',
    kind: 'value',
    part: 'envelope',
    bytes: frame.length,
    count: 1,
    place,
    children: [],
  };
  const root: Branch = { node, shape: MESSAGE_SHAPE, depth: 0, steps: new Map() };
  const scanner = scannerOf(frame);
  const builder = new TreeBuilder(frame.length * HEAVY_SHARE, onStretch);
  if (scanner) builder.read({ scanner, toWire: (offset) => offset }, root);
  builder.pass(root, frame.length);
  return finish(root);
}

class TreeBuilder {
  private nodes = 0;
  private passed = 0;

  constructor(
    private readonly heavyBytes: number,
    private readonly onStretch?: OnStretch,
  ) {}

  pass(owner: Branch, end: number): void {
    if (end > this.passed) this.onStretch?.(owner.node, { start: this.passed, end });
    this.passed = end;
  }

  read(source: Source, branch: Branch): void {
    const { scanner, toWire } = source;
    const opens = branch.depth < MAX_DEPTH && branch.node.kind === 'value';
    const opened =
      opens &&
      eachChild(scanner, (step, offset) => {
        const start = toWire(offset);
        const child = branch.steps.get(step) ?? this.admit(source, branch, step);
        this.pass(branch, start);
        this.read(source, child);
        const end = toWire(scanner.at);
        this.pass(child, end);
        child.node.bytes += end - start;
        child.node.count++;
        if (end - start > sizeOf(child.node.place)) child.node.place = { start, end };
      });
    if (opened) return;
    const isString = scanner.peek() === QUOTE;
    const start = scanner.at;
    scanner.skipValue();
    if (opens && isString && !source.holder && mayHoldJson(scanner.bytes, start))
      this.readInside(scanner.bytes, { start, end: scanner.at }, branch);
  }

  private readInside(frame: Uint8Array, span: Span, holder: Branch): void {
    const scanner = scannerOf(decodedBytes(frame, span));
    const cursor = new StringCursor(frame, span);
    if (scanner) this.read({ scanner, toWire: (offset) => cursor.advance(offset).wire, holder }, holder);
  }

  private admit({ scanner, holder }: Source, parent: Branch, wanted: string | typeof ELEMENT): Branch {
    const shape = typeof parent.shape === 'object' && !holder ? parent.shape.get(wanted) : undefined;
    const hasRoom = this.nodes < MAX_NODES && parent.steps.size < MAX_KEYS;
    const step = hasRoom || shape || wanted === ELEMENT || this.isHeavy(scanner) ? wanted : OTHER_KEYS;
    const known = parent.steps.get(step);
    if (known) return known;
    const node: PathNode = {
      path: pathOf(parent.node.path, step, parent === holder),
      kind: step === OTHER_KEYS ? 'other-keys' : 'value',
      part: typeof shape === 'string' ? shape : parent.node.part,
      bytes: 0,
      count: 0,
      place: { start: 0, end: 0 },
      children: [],
    };
    const branch: Branch = { node, shape, depth: parent.depth + 1, steps: new Map() };
    parent.steps.set(step, branch);
    this.nodes++;
    return branch;
  }

  private isHeavy(scanner: JsonScanner): boolean {
    const start = scanner.at;
    scanner.skipValue();
    const bytes = scanner.at - start;
    scanner.at = start;
    return bytes >= this.heavyBytes;
  }
}

const GLANCE_BYTES = 16;
const OPENING = /^(?: |\\[nrt])*(?:\{(?: |\\[nrt])*(?:\\|$)|\[)/;

/** A glance at a string's start, since a failed parse of each string would be slow. */
export function mayHoldJson(bytes: Uint8Array, quote: number): boolean {
  if (!'{[ \\'.includes(String.fromCharCode(bytes[quote + 1]!))) return false;
  return OPENING.test(String.fromCharCode(...bytes.subarray(quote + 1, quote + GLANCE_BYTES)));
}

export function pathOf(parent: string, step: Step, entersString: boolean, maxKey = MAX_KEY_LENGTH): string {
  const prefix = entersString ? `${parent} › ` : parent;
  if (step === ELEMENT) return `${prefix}[]`;
  const dot = entersString || !parent ? '' : '.';
  if (step === OTHER_KEYS) return `${prefix}${dot}*`;
  const key = step.length > maxKey ? `${step.slice(0, maxKey)}…` : step;
  return /^[\w$-]+$/.test(key) ? prefix + dot + key : `${prefix}[${JSON.stringify(key)}]`;
}

function finish({ node, steps }: Branch): PathNode {
  if (steps.size === 0) return node;
  const children = [...steps.values()].map(finish);
  const rest = node.bytes - children.reduce((sum, child) => sum + child.bytes, 0);
  children.push({ ...node, kind: 'rest', bytes: rest });
  return { ...node, children: children.sort((a, b) => b.bytes - a.bytes) };
}

/** Heaviest first. They add up to the tree's size. */
export function leavesOf(tree: PathNode): PathNode[] {
  const collect = (node: PathNode): PathNode[] =>
    node.children.length > 0 ? node.children.flatMap(collect) : [node];
  return collect(tree).sort((a, b) => b.bytes - a.bytes);
}
