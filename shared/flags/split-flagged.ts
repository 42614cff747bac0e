import type { Flag } from './flag';

export interface Piece {
  text: string;
  /** The flag that these words raised, if any. */
  flag?: Flag['flag'];
}

/** Cuts prose at its flags. Where two overlap, the earlier one keeps the words that they share. */
export function splitFlagged(text: string, flags: readonly Flag[]): Piece[] {
  const pieces: Piece[] = [];
  let at = 0;
  for (const { flag, index, text: words } of flags.toSorted((a, b) => a.index - b.index)) {
    const [start, end] = [Math.max(at, index), index + words.length];
    if (end <= start) continue;
    pieces.push({ text: text.slice(at, start) }, { text: text.slice(start, end), flag });
    at = end;
  }
  return [...pieces, { text: text.slice(at) }];
}
