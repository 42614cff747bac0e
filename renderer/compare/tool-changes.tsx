import { Flag } from 'lucide-react';
import { Fragment, useMemo, type ReactNode } from 'react';
import type { Pair, ServerComparison, ToolChange } from '../../shared/compare/comparison';
import { formatByteChange } from '../../shared/compare/format-growth';
import { lineDiff, wordDiff, type Piece } from '../../shared/compare/text-diff';
import { countOf, formatCount } from '../../shared/text/format';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { Badge } from '../ui/badge';
import { changeClass } from './change-text';

const OPEN_AT_FIRST = 8;

export function ToolChanges({ tools }: { tools: ServerComparison['tools'] }): ReactNode {
  return (
    <section className="card" aria-label="Tool definitions">
      <div className="row">
        <h2 className="grow">Tool definitions</h2>
        <span className="small muted">
          {tools ? `${formatCount(tools.unchanged)} unchanged` : 'Not compared: a side has no definitions'}
        </span>
      </div>
      {tools?.changes.map((tool, index) => (
        <ChangedTool key={tool.name} tool={tool} open={index < OPEN_AT_FIRST} />
      ))}
    </section>
  );
}

function ChangedTool({ tool, open }: { tool: ToolChange; open: boolean }): ReactNode {
  const difference = (tool.bytes.b ?? 0) - (tool.bytes.a ?? 0);
  const flags = (changes: ToolChange['flags_gained']): string[] => [
    ...new Set(changes.map(({ flag }) => flag)),
  ];
  const fields = tool.fields.filter(({ field }) => field !== 'name');
  return (
    <details className="tool-change" open={open}>
      <summary>
        <span className="row wrap">
          <b className="mono prose">{revealInline(tool.name)}</b>
          <Badge tone="declared">{tool.change}</Badge>
          {flags(tool.flags_gained).map((flag) => (
            <Badge key={flag} tone="flag" icon={Flag}>
              gained {flag}
            </Badge>
          ))}
          {flags(tool.flags_lost).map((flag) => (
            <Badge key={flag} icon={Flag}>
              lost {flag}
            </Badge>
          ))}
          <span className={`grow number ${changeClass(difference)}`}>
            {difference === 0 ? 'same size' : formatByteChange(difference)}
          </span>
        </span>
      </summary>
      <div className="diff">
        {fields.map(({ field, a, b }) => (
          <Fragment key={field}>
            <h3 className="diff-across small muted">{revealInline(field)}</h3>
            {field === 'description' ? <WordDiff a={a} b={b} /> : <LineDiff a={a} b={b} />}
          </Fragment>
        ))}
      </div>
    </details>
  );
}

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

function LineDiff({ a, b }: Pair<string | null>): ReactNode {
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
