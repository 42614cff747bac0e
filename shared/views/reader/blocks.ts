import { sizeOf, sourceOf, utf8, type Span } from '../../json/outline';
import { MAX_IMAGE_BASE64, type PartPlace } from '../../measure/content-parts';
import { beforeRewriting, type Range } from '../kept-ranges';
import { Layer } from './layer';
import { containerIn, containerOf, textOf, type Stretch, type TreeNode } from './nodes';
import type { BlockGroup } from './view';

const SHOWN_IMAGE_TYPES = /^image\/(png|jpeg|gif|webp|avif|bmp|svg\+xml)$/;
/** This many text blocks in a row are a list, which needs no heading on each. */
const LIST_LENGTH = 3;

/** One part of a result. Matches and a model's reading are spans in the layer of its `text`. */
export interface Block {
  index: number;
  type: string;
  /** Null for a block that is alone, or one of a list. */
  heading: string | null;
  /** Its address, or the type of its media. */
  detail?: string;
  path: string;
  bytes: number;
  root: TreeNode;
  media?: 'image' | 'other';
  mimeType?: string;
}

function pathOfPart({ type, role, text, data, block }: PartPlace, index: number): string {
  if (type === 'structuredContent' || type === 'error' || block.type === 'array') return type;
  const field = text ? '.text' : !data ? '' : type === 'resource' ? '.blob' : '.data';
  const own = type === 'resource' && field ? `.resource${field}` : field;
  if (role !== undefined) return `messages[${index}].content${own}`;
  const isContents = type === 'resource' && !block.members?.some(({ key }) => key === 'resource');
  return isContents && field ? `contents[${index}]${field}` : `content[${index}]${own}`;
}

export function blocksOf(message: Uint8Array, places: PartPlace[]): Block[] {
  const frame = new Layer(message);
  const isBare = ({ type, text, role }: PartPlace): boolean => type === 'text' && !!text && !role;
  const hasNoHeadings = places.length === 1 || places.filter(isBare).length >= LIST_LENGTH;
  return places.map((place, index) => {
    const { type, role, block, text, data, mimeType, uri } = place;
    const { start, end } = text ?? data ?? block;
    const root: TreeNode = { id: String(index), layer: frame, lead: start, start, end };
    if (text) root.container = containerIn(textOf(root).layer);
    if (data) root.container = null;
    const isImage = SHOWN_IMAGE_TYPES.test(mimeType ?? '') && sizeOf(data) - 2 <= MAX_IMAGE_BASE64;
    return {
      index,
      type,
      heading: hasNoHeadings && isBare(place) ? null : role ? `${role}: ${type}` : type,
      detail: [uri, mimeType].filter(Boolean).join(' · '),
      path: pathOfPart(place, index),
      bytes: sizeOf(block),
      root,
      media: data && (isImage ? 'image' : 'other'),
      mimeType,
    };
  });
}

/** A text that came in no frame. */
export function blockOfText(value: string): Block {
  const layer = new Layer(utf8(value));
  const text = { layer, start: 0, end: layer.bytes.length };
  const root = { ...text, id: '0', lead: 0, text, container: containerIn(layer) };
  return { index: 0, type: 'text', heading: null, path: '', bytes: text.end, root };
}

export function groupsOf(blocks: Block[]): BlockGroup[] {
  const groups = new Map<string, BlockGroup>();
  for (const { type, bytes, index } of blocks) {
    const group = groups.get(type) ?? { type, count: 0, bytes: 0, first: index };
    group.count++;
    group.bytes += bytes;
    groups.set(type, group);
  }
  return [...groups.values()];
}

/** Where a model's reading, which counts UTF-16 units of what its host parsed, lies in a block's bytes. */
export function spansRead({ root, type, media }: Block, ranges: readonly Range[]): Span[] {
  if (ranges.length === 0) return [];
  const stretch: Stretch = media ? root : textOf(root);
  if (media || ranges[0]!.end === Number.MAX_SAFE_INTEGER)
    return [{ start: stretch.start, end: stretch.end }];
  const text = sourceOf(stretch.layer.bytes, stretch);
  const isJson = containerOf(root) !== null;
  let [unit, byte] = [0, stretch.start];
  const byteAt = (offset: number): number => {
    byte += utf8(text.slice(unit, offset)).length;
    unit = offset;
    return byte;
  };
  const spans: Span[] = [];
  for (const { start, end } of type === 'structuredContent' ? beforeRewriting(ranges, text) : ranges) {
    // A host that minifies JSON leaves out its white space, which is no cut.
    const last = spans.at(-1);
    const goesOn = last && isJson && text.slice(unit, start).trim() === '';
    const span = { start: byteAt(start), end: byteAt(end) };
    if (goesOn) last.end = span.end;
    else spans.push(span);
  }
  return spans;
}
