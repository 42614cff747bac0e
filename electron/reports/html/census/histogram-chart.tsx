import type { ReactNode } from 'react';
import { errorLikeNote } from '../../../../shared/census/summarise';
import type { CensusSummary } from '../../../../shared/census/summary';
import {
  countOf,
  decadesAround,
  describePoints,
  formatAxisBytes,
  formatBytes,
  formatCount,
} from '../../../../shared/text/format';
import { Card } from '../../../../shared/views/parts';
import { CHART_WIDTH } from '../dot-chart';

const [LEFT, RIGHT, TOP, BOTTOM] = [24, CHART_WIDTH - 24, 18, 140];

export function HistogramChart({
  summary: { histogram, delivered, calls },
}: {
  summary: CensusSummary;
}): ReactNode {
  if (delivered.n === 0) return null;
  const {
    ticks,
    domain: [low, high],
  } = decadesAround([delivered.min, delivered.max]);
  const x = (bytes: number): number =>
    Math.round(LEFT + ((RIGHT - LEFT) * Math.log(bytes / low)) / Math.log(high / low));
  const most = Math.max(...histogram.map(({ count }) => count));
  const y = (count: number): number => Math.round(BOTTOM - ((BOTTOM - TOP) * count) / most);
  return (
    <Card
      title="The size of a result"
      aside={`${describePoints(delivered)} · ${countOf(delivered.n, 'result')}${errorLikeNote(calls.errorLike)}`}
    >
      <svg
        className="chart"
        viewBox={`0 0 ${CHART_WIDTH} ${BOTTOM + 22}`}
        role="img"
        aria-label="Successful results, counted by size on a log axis"
      >
        <path className="grid" d={`M${LEFT} ${BOTTOM}H${RIGHT}`} />
        {ticks.map((tick) => (
          <g key={tick} className="muted">
            <path className="grid" d={`M${x(tick)} ${TOP}V${BOTTOM + 4}`} />
            <text x={x(tick)} y={BOTTOM + 18} textAnchor="middle">
              {formatAxisBytes(tick)}
            </text>
          </g>
        ))}
        {histogram
          .filter(({ count }) => count > 0)
          .map(({ from, to, count }) => (
            <g key={from}>
              <title>{`${formatBytes(from)} to ${formatBytes(to)}: ${countOf(count, 'result')}`}</title>
              <path
                className="series-delivered"
                d={`M${x(from) + 1} ${BOTTOM}V${y(count)}H${x(to) - 1}V${BOTTOM}z`}
                fill="currentColor"
              />
              <text className="muted" x={(x(from) + x(to)) / 2} y={y(count) - 5} textAnchor="middle">
                {formatCount(count)}
              </text>
            </g>
          ))}
      </svg>
    </Card>
  );
}
