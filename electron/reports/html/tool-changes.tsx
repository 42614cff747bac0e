import type { ReactNode } from 'react';
import type { FlagChange, Pair, ServerComparison, ToolChange } from '../../../shared/compare/comparison';
import { lineDiff, wordDiff, type Piece } from '../../../shared/compare/text-diff';
import { countOf, formatCount, formatExactBytes } from '../../../shared/text/format';
import { revealInline, revealInvisible } from '../../../shared/text/invisible';
import { Card, More, Name } from './parts';

const MAX_CHANGES = 200;

export function ToolChanges({ tools }: Pick<ServerComparison, 'tools'>): ReactNode {
  if (!tools || tools.changes.length === 0) return null;
  return (
    <Card
      title="Definitions"
      aside={`A on the left, B on the right · ${formatCount(tools.unchanged)} unchanged`}
    >
      {tools.changes.slice(0, MAX_CHANGES).map((change, index) => (
        <Change key={index} {...change} />
      ))}
      <More total={tools.changes.length} shown={MAX_CHANGES} />
    </Card>
  );
}

function Change({ name, change, bytes, fields, flags_gained, flags_lost }: ToolChange): ReactNode {
  const sizes = [bytes.a, bytes.b].filter((size) => size !== null).map(formatExactBytes);
  return (
    <div className="entry stack">
      <h3>
        <Name text={name} /> <span className="declared">{change}</span>{' '}
        <span className="small muted">{sizes.join(' → ')}</span>
      </h3>
      <FlagChanges verb="Gained" tone="flag" flags={flags_gained} />
      <FlagChanges verb="Lost" tone="muted" flags={flags_lost} />
      {fields.map(({ field, ...texts }) => (
        <div key={field}>
          <p className="small muted">{revealInline(field)}</p>
          {field === 'description' ? <WordDiff {...texts} /> : <LineDiff {...texts} />}
        </div>
      ))}
    </div>
  );
}

function FlagChanges({ verb, tone, flags }: { verb: string; tone: string; flags: FlagChange[] }): ReactNode {
  return flags.map(({ flag, where, text }, index) => (
    <p key={index} className={tone}>
      {revealInline(`${verb} the flag ${flag} in ${where}: “${text}”`)}
    </p>
  ));
}

export function WordDiff({ a, b }: Pair<string | null>): ReactNode {
  const pieces = wordDiff(a ?? '', b ?? '');
  const side = (list: Piece[], Changed: 'del' | 'ins'): ReactNode =>
    list.map(({ text, changed }, index) =>
      changed ? <Changed key={index}>{revealInvisible(text)}</Changed> : revealInvisible(text),
    );
  return (
    <table className="diff">
      <tbody>
        <tr>
          <td>{side(pieces.a, 'del')}</td>
          <td>{side(pieces.b, 'ins')}</td>
        </tr>
      </tbody>
    </table>
  );
}

export function LineDiff({ a, b }: Pair<string | null>): ReactNode {
  const cell = (line: string | null, className: string | false): ReactNode => (
    <td className={(line !== null && className) || undefined}>{revealInvisible(line ?? '')}</td>
  );
  return (
    <table className="diff mono">
      <tbody>
        {lineDiff(a, b).map((row, index) => (
          <tr key={index}>
            {'skipped' in row ? (
              <td colSpan={2} className="muted">
                ⋯ {countOf(row.skipped, 'unchanged line')}
              </td>
            ) : (
              <>
                {cell(row.a, row.changed && 'removed')}
                {cell(row.b, row.changed && 'added')}
              </>
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
