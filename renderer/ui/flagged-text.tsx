import type { ReactNode } from 'react';
import type { Flag } from '../../shared/flags/flag';
import { splitFlagged } from '../../shared/flags/split-flagged';
import { revealInvisible } from '../../shared/text/invisible';

/** A server's prose, with the words that raised each flag marked. */
export function FlaggedText({ text, flags }: { text: string; flags: readonly Flag[] }): ReactNode {
  return (
    <p className="prose">
      {splitFlagged(text, flags).map(({ text: piece, flag }, at) =>
        flag ? (
          <mark key={at} title={flag}>
            {revealInvisible(piece)}
          </mark>
        ) : (
          revealInvisible(piece)
        ),
      )}
    </p>
  );
}
