import { Fragment, useMemo, type ReactNode } from 'react';
import type { Pair } from '../../shared/compare/comparison';
import { lineDiff, wordDiff, type Piece } from '../../shared/compare/text-diff';
import { countOf } from '../../shared/text/format';
import { revealInvisible } from '../../shared/text/invisible';
import './diff.css';

/** Both diffs fill the two columns of a `.diff` grid. */
export function WordDiff({ a, b }: Pair<string | null>): ReactNode {
  const diff = useMemo(() => wordDiff(a ?? '', b ?? ''), [a, b]);
  const side = (pieces: Piece[], Mark: 'del' | 'ins'): ReactNode => (
    <p className="prose diff-words">
      {pieces.map(({ text, changed }, index) =>
        changed ? <Mark key={index}>{revealInvisible(text)}</Mark> : revealInvisible(text),
      )}
    </p>
  );
  return (
    <>
      {side(diff.a, 'del')}
      {side(diff.b, 'ins')}
    </>
  );
}

export function LineDiff({ a, b }: Pair<string | null>): ReactNode {
  const rows = useMemo(() => lineDiff(a, b), [a, b]);
  const cell = (line: string | null, mark: string | false): ReactNode => (
    <code className="prose diff-line" data-mark={line !== null && mark}>
      {revealInvisible(line ?? '')}
    </code>
  );
  return rows.map((row, index) =>
    'skipped' in row ? (
      <p key={index} className="diff-across diff-skipped small muted">
        {countOf(row.skipped, 'unchanged line')}
      </p>
    ) : (
      <Fragment key={index}>
        {cell(row.a, row.changed && '−')}
        {cell(row.b, row.changed && '+')}
      </Fragment>
    ),
  );
}
