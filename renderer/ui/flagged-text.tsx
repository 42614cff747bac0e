import type { ReactNode } from 'react';
import type { Flag } from '../../shared/flags/flag';
import { revealInvisible } from '../../shared/text/invisible';

/** A server's prose, with the words that raised each flag marked. */
export function FlaggedText({ text, flags }: { text: string; flags: readonly Flag[] }): ReactNode {
  const pieces: ReactNode[] = [];
  let at = 0;
  for (const { flag, index, text: words } of flags.toSorted((a, b) => a.index - b.index)) {
    const [start, end] = [Math.max(at, index), index + words.length];
    if (end <= start) continue;
    pieces.push(
      revealInvisible(text.slice(at, start)),
      <mark key={start} title={flag}>
        {revealInvisible(text.slice(start, end))}
      </mark>,
    );
    at = end;
  }
  return (
    <p className="prose">
      {pieces}
      {revealInvisible(text.slice(at))}
    </p>
  );
}
