import type { ReactNode } from 'react';
import type { Growth, ServerComparison, ServerFigures } from '../compare/comparison';
import { formatGrowth } from '../compare/growth';
import { describeFailures, type PairedTotals } from '../replay/session-change';
import { countOf, describeSpread, formatCount, formatExactBytes, formatRatio } from '../text/format';
import { Term } from './parts';

/** Growth is bold and never red, since a larger reply is no failure. Less is green only when `trusted`. */
export function changeClass(difference: number, trusted: boolean): string | undefined {
  if (difference < 0) return trusted ? 'shrank' : undefined;
  return difference > 0 ? 'grew' : 'muted';
}

interface ChangeTextProps {
  growth: Pick<Growth, 'bytes' | 'percent'>;
  trusted: boolean;
  /** What to say of equal sizes, where the contents may differ. */
  same?: string;
}

export function ChangeText({ growth, trusted, same }: ChangeTextProps): ReactNode {
  return (
    <span className={changeClass(growth.bytes, trusted)}>
      {(growth.bytes === 0 && same) || formatGrowth(growth)}
    </span>
  );
}

const absent = (text: string): ReactNode => <span className="muted">{text}</span>;

function countChange(a: number | null, b: number | null, trusted: boolean): ReactNode {
  if (a === null || b === null) return absent('unknown');
  return (
    <span className={changeClass(b - a, trusted)}>
      {a === b ? 'no change' : `${b > a ? '+' : '−'}${formatCount(Math.abs(b - a))}`}
    </span>
  );
}

interface FiguresTableProps {
  server: ServerComparison;
  totals: PairedTotals;
}

export function FiguresTable({ server: { a, b, declared, coverage }, totals }: FiguresTableProps): ReactNode {
  const { trusted, failures } = totals;
  const row = (name: ReactNode, cell: (side: ServerFigures) => ReactNode, change: ReactNode): ReactNode => (
    <tr>
      <th scope="row">{name}</th>
      <td>{cell(a)}</td>
      <td>{cell(b)}</td>
      <td className="number">{change}</td>
    </tr>
  );
  const bothDelivered = a.delivered.n > 0 && b.delivered.n > 0;
  const largest = b.delivered.max - a.delivered.max;
  return (
    <section className="card" aria-label="Headline figures">
      <table className="table figures-table">
        <thead>
          <tr>
            <td />
            <th>A</th>
            <th>B</th>
            <th className="number">Change</th>
          </tr>
        </thead>
        <tbody>
          {row(
            <Term of="declared">Declared</Term>,
            ({ declared_bytes, tool_count }) =>
              declared_bytes === null ? (
                absent('not observed')
              ) : (
                <>
                  <b className="declared">{formatExactBytes(declared_bytes)}</b>,{' '}
                  {countOf(tool_count, 'tool')}
                </>
              ),
            declared ? (
              <span
                title={declared.basis === 'tools' ? 'Of the definitions, without the envelope' : undefined}
              >
                {declared.basis === 'tools' && absent('definitions ')}
                <ChangeText growth={declared} trusted={trusted} same="same size" />
              </span>
            ) : (
              absent('unknown')
            ),
          )}
          {row(
            <Term of="delivered">Delivered</Term>,
            ({ delivered }) =>
              delivered.n === 0 ? (
                absent('no results')
              ) : (
                <span className="delivered">{describeSpread(delivered)}</span>
              ),
            !coverage.complete ? (
              absent('not the same calls')
            ) : bothDelivered ? (
              <span>
                {absent('max ')}
                <ChangeText
                  growth={{ bytes: largest, percent: (100 * largest) / a.delivered.max }}
                  trusted={trusted}
                  same="same size"
                />
              </span>
            ) : (
              absent('unknown')
            ),
          )}
          {row(
            <Term of="ratio">Ratio</Term>,
            ({ ratio }) =>
              ratio ? `median ${formatRatio(ratio.p50)}, max ${formatRatio(ratio.max)}` : absent('none'),
            absent(
              !coverage.complete
                ? 'not the same calls'
                : a.ratio && b.ratio
                  ? `max ${formatRatio(a.ratio.max)} → ${formatRatio(b.ratio.max)}`
                  : 'unknown',
            ),
          )}
          {row(
            'Flags',
            ({ flagged_tools, declared_bytes }) =>
              flagged_tools === null
                ? absent(declared_bytes === null ? 'not observed' : 'not in this file')
                : countOf(flagged_tools, 'tool'),
            countChange(a.flagged_tools, b.flagged_tools, trusted),
          )}
          {row(
            'Errors',
            ({ outcomes }) =>
              outcomes?.attempted
                ? `${formatCount(outcomes.errored)} of ${countOf(outcomes.attempted, 'call')}`
                : absent(outcomes ? 'no calls' : 'not in this file'),
            <span className={failures?.more ? 'failure' : changeClass(-(failures?.fewer ?? 0), trusted)}>
              {describeFailures(totals)}
            </span>,
          )}
        </tbody>
      </table>
    </section>
  );
}
