import type { ReactNode } from 'react';
import { errorLikeNote } from '../../shared/census/summarise';
import type { CensusSummary } from '../../shared/census/summary';
import { countOf, formatBytes, formatCount } from '../../shared/text/format';
import { Absent, Figure, MedianAndMax } from '../ui/figure';

export function CensusFigures({ summary }: { summary: CensusSummary }): ReactNode {
  const { attempted, started, fates, declared, delivered, toolsDeclared, toolsFlagged } = summary;
  const spread = ({ n, p50, max }: typeof declared, absent: string): ReactNode =>
    n === 0 ? <Absent>{absent}</Absent> : <MedianAndMax p50={formatBytes(p50)} max={formatBytes(max)} />;
  return (
    <div className="headline">
      <Figure
        name="Started"
        value={
          <span>
            {formatCount(started)} <small>of {formatCount(attempted)}</small>
          </span>
        }
      >
        {formatCount(fates.called)} gave a result
        {fates['not-installed'] > 0 && `, ${formatCount(fates['not-installed'])} could not be installed`}
      </Figure>
      <Figure name="Declared" term="declared" tone="declared" value={spread(declared, 'not observed')}>
        {countOf(declared.n, 'server')}
      </Figure>
      <Figure name="Delivered" term="delivered" tone="delivered" value={spread(delivered, 'no results')}>
        {countOf(delivered.n, 'result')}
        {errorLikeNote(summary.calls.errorLike)}
      </Figure>
      <Figure
        name="Flags"
        term="flag"
        tone="flag"
        value={toolsFlagged > 0 ? countOf(toolsFlagged, 'tool') : <Absent>none</Absent>}
      >
        of {formatCount(toolsDeclared)} declared
      </Figure>
    </div>
  );
}
