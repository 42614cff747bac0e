import { sourceOf, type Span } from '../../json/outline';
import { revealInvisible } from '../../text/invisible';

const LINE_FEED = 0x0a;
const SPACE = 0x20;
export const TAB_COLUMNS = 4;
const ASCII_COLUMNS = new Uint8Array(128).fill('‹U+0000›'.length).fill(1, SPACE, 0x7f);
ASCII_COLUMNS[0x09] = TAB_COLUMNS;
ASCII_COLUMNS[0x0d] = 0;

const WIDE = /[\u1100-\u115f\u2600-\u27bf\u2e80-\ud7ff\uf900-\ufaff\uff00-\uff60\u{10000}-\u{10ffff}]/u;
const widths = new Map<number, number>();

/** At least the columns that the character at `at` takes once it is shown. */
function columnsOf(bytes: Uint8Array, at: number, length: number): number {
  let key = 0;
  for (let next = at; next < at + length; next++) key = key * 256 + (bytes[next] ?? 0);
  let columns = widths.get(key);
  if (columns === undefined) {
    const character = sourceOf(bytes, { start: at, end: at + length });
    const shown = revealInvisible(character);
    columns = shown !== character ? shown.length : WIDE.test(character) ? 2.4 : 1;
    widths.set(key, columns);
  }
  return columns;
}

export interface Lines {
  /** Where each row begins. */
  starts: number[];
  widest: number;
}

/** Breaks a text into rows of a monospaced font: at line feeds, and after the last space that fits. */
export function breakLines(bytes: Uint8Array, { start, end }: Span, columns: number): Lines {
  const starts = [start];
  let [used, widest, afterSpace, usedAtSpace] = [0, 0, 0, 0];
  for (let at = start; at < end;) {
    const byte = bytes[at]!;
    if (byte === LINE_FEED) {
      if (++at < end) starts.push(at);
      used = usedAtSpace = 0;
      continue;
    }
    const length = byte < 0xc0 ? 1 : byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
    const width = byte < 0x80 ? ASCII_COLUMNS[byte]! : columnsOf(bytes, at, length);
    if (used > 0 && used + width > columns) {
      const atSpace = usedAtSpace > columns / 2;
      starts.push(atSpace ? afterSpace : at);
      used = atSpace ? used - usedAtSpace : 0;
      usedAtSpace = 0;
    }
    used += width;
    at += length;
    if (used > widest) widest = used;
    if (byte === SPACE) {
      afterSpace = at;
      usedAtSpace = used;
    }
  }
  return { starts, widest: Math.ceil(widest) };
}
