import { outline, sourceOf, stringOf, utf8, type JsonNode } from '../json/outline';
import { isObject } from '../protocol/tool';

/** In UTF-16 units. */
export interface Range {
  start: number;
  end: number;
}

const isSpace = (character: string | undefined): boolean =>
  character === ' ' || character === '\n' || character === '\t' || character === '\r';

/** Carries ordered ranges over to a text that differs in white space alone. What lies past its end is left out. */
export function carryRanges(ranges: readonly Range[], from: string, to: string): Range[] {
  let [read, written] = [0, 0];
  const place = (offset: number): number => {
    for (; read < Math.min(offset, from.length); read++) {
      if (from[read] !== to[written] && isSpace(from[read])) continue;
      while (from[read] !== to[written] && isSpace(to[written])) written++;
      written++;
    }
    return Math.min(written, to.length);
  };
  return ranges
    .map(({ start, end }) => ({ start: place(start), end: place(end) }))
    .filter(({ start, end }) => start < end);
}

const STRING_NUMBER_OR_SPACE = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\d[\d.e+-]*|\s+/gi;
const ESCAPES = /\\ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|\\u[\da-f]{4}|\\["\\/]/gi;

/** JSON, or the start of some, with the spaces, escapes and numbers that a host gives it when it writes it again. */
export function asRewritten(json: string): string {
  return json.replace(STRING_NUMBER_OR_SPACE, (token) => {
    if (!token.startsWith('"')) return token.trim() && String(Number(token));
    return token.replace(ESCAPES, (escape) => JSON.stringify(JSON.parse(`"${escape}"`)).slice(1, -1));
  });
}

/** Carries ordered ranges of `asRewritten(json)` back to `json`. */
export function beforeRewriting(ranges: readonly Range[], json: string): Range[] {
  function* changes(): Generator<{ at: number; from: number; to: number }, undefined> {
    for (const { 0: token, index } of json.matchAll(STRING_NUMBER_OR_SPACE)) {
      if (!token.startsWith('"')) yield { at: index, from: token.length, to: asRewritten(token).length };
      else if (token.includes('\\'))
        for (const { 0: escape, index: within } of token.matchAll(ESCAPES))
          yield { at: index + within, from: escape.length, to: asRewritten(`"${escape}"`).length - 2 };
    }
  }
  const pending = changes();
  let [next, shift] = [pending.next().value, 0];
  const place = (offset: number): number => {
    for (; next && next.at < offset + shift; next = pending.next().value) shift += next.from - next.to;
    return Math.min(offset + shift, json.length);
  };
  return ranges.map(({ start, end }) => ({ start: place(start), end: place(end) }));
}

/** The stretches of JSON text that `sent` has in the same place. A string counts for as long as the two agree. */
export function sharedRanges(json: string, sent: unknown): Range[] {
  const bytes = utf8(json);
  const ranges: Range[] = [];
  let [byte, unit] = [0, 0];
  const unitAt = (offset: number): number => {
    unit += sourceOf(bytes, { start: byte, end: offset }).length;
    byte = offset;
    return unit;
  };
  const keep = (start: number, end: number): void => {
    const last = ranges.at(-1);
    if (last?.end === start) last.end = end;
    else ranges.push({ start, end });
  };
  const keepUpTo = (start: number, end: number): void => keep(unitAt(start), unitAt(end));

  /** `lead` is where the node's key or comma begins. */
  function visit(node: JsonNode, other: unknown, lead: number): void {
    const children = node.members?.map(({ key, value }) => [key, value] as const) ?? node.elements?.entries();
    if (children) {
      if (!isObject(other) && !Array.isArray(other)) return;
      keepUpTo(lead, node.start + 1);
      let next = node.start + 1;
      for (const [key, child] of children) {
        if (Object.hasOwn(other, key)) visit(child, Reflect.get(other, key), next);
        next = child.end;
      }
      return keepUpTo(next, node.end);
    }
    const text = stringOf(bytes, node);
    if (text === undefined || typeof other !== 'string' || other.startsWith(text))
      return keepUpTo(lead, node.end);
    let agreed = 0;
    while (text[agreed] === other[agreed]) agreed++;
    keep(unitAt(lead), unitAt(node.start) + JSON.stringify(text.slice(0, agreed)).length - 1);
  }
  visit(outline(bytes), sent, 0);
  return ranges;
}
