import type { ReactNode } from 'react';
import { CartesianGrid, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from 'recharts';
import type { SessionReport } from '../../shared/measure/report';
import {
  CENSUS_CAVEAT,
  CENSUS_CREDIT,
  CENSUS_POINTS,
  describePlace,
  describePublished,
  MEASURE_NAMES,
  MEASURES,
  standingOf,
  type CensusPoint,
  type Standing,
} from '../../shared/standing/standing';
import { formatBytes, formatExactBytes } from '../../shared/text/format';
import { LegendItem } from '../../shared/views/budget';
import { AXIS, decadesAround, formatAxisBytes, nameAxis, textAxis } from '../ui/chart';

interface Point extends CensusPoint {
  line: number;
  /** Only this server's marks have one. */
  colour?: string;
}

const LINE_HEIGHT = 30;

export function StandingCard({ report }: { report: SessionReport }): ReactNode {
  const standing = standingOf(report);
  const ranks = MEASURES.flatMap((measure) => (standing[measure] ? { measure, ...standing[measure] } : []));
  if (ranks.length === 0) return null;
  const points = ranks.flatMap(({ measure, bytes }, line): Point[] => [
    ...CENSUS_POINTS[measure].map((point) => ({ ...point, line })),
    {
      package: 'This server',
      bytes,
      line,
      colour: measure === 'declared' ? 'var(--declared)' : 'var(--delivered-mark)',
    },
  ]);
  const figures = new Map(
    ranks.map((rank, line) => [line, `${formatBytes(rank.bytes)} · ${describePlace(rank)}`]),
  );

  return (
    <section className="card" aria-label="Among published servers">
      <div className="row wrap" style={{ gap: '2px 14px' }}>
        <h2 style={{ flex: 'auto' }}>{headingOf(standing)}</h2>
        <LegendItem mark={<span className="dot" style={{ color: 'var(--text-faint)' }} />}>
          a published server
        </LegendItem>
      </div>
      <ScatterChart
        responsive
        width="100%"
        height={ranks.length * LINE_HEIGHT + 36}
        margin={{ top: 6 }}
        title="This server among those of the census"
      >
        <CartesianGrid stroke="var(--border)" syncWithTicks />
        <XAxis
          {...AXIS}
          {...decadesAround(points.map(({ bytes }) => bytes))}
          type="number"
          dataKey="bytes"
          scale="log"
          tickFormatter={formatAxisBytes}
        />
        <YAxis {...nameAxis(ranks.map(({ measure }) => MEASURE_NAMES[measure]))} />
        <YAxis {...textAxis(ranks.length, figures)} />
        <Tooltip
          cursor={false}
          isAnimationActive={false}
          content={({ payload }) => payload[0] && <PointTip point={payload[0].payload as Point} />}
        />
        <Scatter data={points} isAnimationActive={false} shape={Mark} />
      </ScatterChart>
      {standing.published && <p className="small">In the census, {describePublished(standing.published)}.</p>}
      <p className="small muted">
        {CENSUS_CREDIT} {CENSUS_CAVEAT}
      </p>
    </section>
  );
}

function headingOf({ declared }: Standing): string {
  return declared
    ? `A heavier tool list than ${declared.larger_than} of ${declared.n} published servers`
    : 'Among published servers';
}

function Mark({ cx, cy, payload }: { cx?: number; cy?: number; payload?: Point }): ReactNode {
  return payload?.colour ? (
    <circle cx={cx} cy={cy} r={6.5} fill={payload.colour} stroke="var(--bg-raised)" strokeWidth={2} />
  ) : (
    <circle cx={cx} cy={cy} r={3.5} fill="var(--text-faint)" fillOpacity={0.35} />
  );
}

function PointTip({ point }: { point: Point }): ReactNode {
  return (
    <div className="popover">
      <p className="mono">{point.package}</p>
      <p className="muted">{formatExactBytes(point.bytes)}</p>
    </div>
  );
}
