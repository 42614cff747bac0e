import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis, type XAxisProps } from 'recharts';
import { errorLikeNote } from '../../shared/census/summarise';
import type { CensusSummary } from '../../shared/census/summary';
import { countOf, describePoints, formatBytes } from '../../shared/text/format';
import { AXIS, formatAxisBytes, LEVEL_GRID } from '../ui/chart';

type Bin = CensusSummary['histogram'][number];

export function DistributionChart({
  summary: { histogram, delivered, calls },
}: {
  summary: CensusSummary;
}): ReactNode {
  if (delivered.n === 0) return null;
  const edges = histogram.map(({ from }) => from);
  const decades = edges.filter((bytes) => Number.isInteger(Math.log10(bytes)));
  const ticks = decades.length > 1 ? decades : edges;
  // A tick is the start of its bar, where the axis would put it in the middle.
  const edgeLabel: XAxisProps['tick'] = ({ x, y, width, payload }) => (
    <text
      x={Number(x) - Number(width) / edges.length / 2}
      y={y}
      dy="0.7em"
      textAnchor="middle"
      {...AXIS.tick}
    >
      {formatAxisBytes(payload.value as number)}
    </text>
  );
  const tip = ({ from, to, count }: Bin): ReactNode => (
    <div className="popover">
      <p className="muted">
        {formatBytes(Math.round(from))} to {formatBytes(Math.round(to))}
      </p>
      <p className="delivered">{countOf(count, 'result')}</p>
    </div>
  );
  return (
    <section className="card" aria-label="Result sizes">
      <div>
        <h2>Result sizes</h2>
        <p className="small muted">
          {countOf(delivered.n, 'result')}
          {errorLikeNote(calls.errorLike)} · {describePoints(delivered)}
        </p>
      </div>
      <BarChart
        responsive
        width="100%"
        height={170}
        data={histogram}
        barCategoryGap={1}
        margin={{ top: 8, right: 24 }}
        title="Successful results by size"
      >
        <CartesianGrid {...LEVEL_GRID} />
        <XAxis {...AXIS} dataKey="from" ticks={ticks} tick={edgeLabel} interval={0} />
        <YAxis {...AXIS} axisLine={false} width={36} allowDecimals={false} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ fill: 'var(--bg-hover)' }}
          content={({ payload }) => payload[0] && tip(payload[0].payload as Bin)}
        />
        <Bar dataKey="count" fill="var(--delivered-mark)" isAnimationActive={false} />
      </BarChart>
    </section>
  );
}
