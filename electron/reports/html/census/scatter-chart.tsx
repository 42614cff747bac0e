import type { ReactNode } from 'react';
import type { CensusServer } from '../../../../shared/census/summary';
import {
  clip,
  countOf,
  decadesAround,
  describeSpread,
  formatAxisBytes,
  formatBytes,
  formatRatio,
} from '../../../../shared/text/format';
import { revealInline } from '../../../../shared/text/invisible';
import { Card } from '../../../../shared/views/parts';
import { CHART_WIDTH } from '../dot-chart';
import { placeLabels } from './place-labels';

const [LEFT, RIGHT, TOP, BOTTOM] = [76, CHART_WIDTH - 24, 8, 400];
const AREA = { x: LEFT, y: TOP, width: RIGHT - LEFT, height: BOTTOM - TOP };

function logScale([low, high]: [number, number], from: number, to: number): (bytes: number) => number {
  return (bytes) =>
    Math.round(from + ((to - from) * Math.log(Math.max(bytes, low) / low)) / Math.log(high / low));
}

export function ScatterChart({ servers }: { servers: CensusServer[] }): ReactNode {
  const called = servers
    .flatMap(({ server, declaredBytes, delivered, ratio }) =>
      ratio && declaredBytes
        ? [{ name: revealInline(server), declared: declaredBytes, delivered, ratio: ratio.max }]
        : [],
    )
    .sort((a, b) => b.ratio - a.ratio);
  if (called.length === 0) return null;
  const declaredSizes = called.map(({ declared }) => declared);
  const across = decadesAround(declaredSizes);
  // The least declared size keeps the diagonal in view when every result is far from it.
  const up = decadesAround([
    ...called.flatMap(({ delivered }) => [delivered.p50, delivered.max]),
    Math.min(...declaredSizes),
  ]);
  const [x, y] = [logScale(across.domain, LEFT, RIGHT), logScale(up.domain, BOTTOM, TOP)];
  const [from, to] = [Math.max(across.domain[0], up.domain[0]), Math.min(across.domain[1], up.domain[1])];
  const diagonal = `M${x(from)} ${y(from)}L${x(to)} ${y(to)}`;

  const heaviestListing = called.toSorted((a, b) => b.declared - a.declared).slice(0, 2);
  const outliers =
    called.length <= 12 ? called : new Set([...called.slice(0, 7), ...called.slice(-2), ...heaviestListing]);
  const labels = placeLabels(
    [...outliers].map(({ name, declared, delivered, ratio }) => ({
      text: `${clip(name, 24)} ${formatRatio(ratio)}`,
      x: x(declared),
      y: y(delivered.max),
      // Away from the diagonal.
      side: ratio > 1 ? 'left' : 'right',
    })),
    called.flatMap(({ declared, delivered }) =>
      [delivered.max, delivered.p50].map((bytes) => ({
        x: x(declared) - 5,
        y: y(bytes) - 5,
        width: 10,
        height: 10,
      })),
    ),
    AREA,
  );
  return (
    <Card
      title="Declared against delivered"
      aside={
        <p className="legend">
          <span>
            <span className="series-delivered">●</span> largest result
          </span>
          <span>
            <span className="series-delivered">○</span> median
          </span>
          <span>
            <span className="declared">╱</span> 1×
          </span>
          <span>{countOf(called.length, 'server')}</span>
        </p>
      }
    >
      <svg
        className="chart"
        viewBox={`0 0 ${CHART_WIDTH} ${BOTTOM + 42}`}
        role="img"
        aria-label="Declared against delivered bytes for each server, on log axes"
      >
        <path
          className="declared"
          d={`${diagonal}H${RIGHT}V${BOTTOM}H${x(from)}z`}
          fill="currentColor"
          opacity={0.06}
        />
        <g className="muted">
          {across.ticks.map((tick) => (
            <g key={tick}>
              <path className="grid" d={`M${x(tick)} ${TOP}V${BOTTOM}`} />
              <text x={x(tick)} y={BOTTOM + 17} textAnchor="middle">
                {formatAxisBytes(tick)}
              </text>
            </g>
          ))}
          {up.ticks.map((tick) => (
            <g key={tick}>
              <path className="grid" d={`M${LEFT} ${y(tick)}H${RIGHT}`} />
              <text x={LEFT - 8} y={y(tick) + 4} textAnchor="end">
                {formatAxisBytes(tick)}
              </text>
            </g>
          ))}
        </g>
        <g textAnchor="middle" fontWeight={600}>
          <text className="declared" x={(LEFT + RIGHT) / 2} y={BOTTOM + 38}>
            Declared: the tool list
          </text>
          <text className="delivered" transform={`translate(12 ${(TOP + BOTTOM) / 2}) rotate(-90)`}>
            Delivered: one result
          </text>
        </g>
        <path className="declared" d={diagonal} stroke="currentColor" strokeWidth={1.5} />
        {called.map(({ name, declared, delivered, ratio }, index) => (
          <g
            key={index}
            className="series-delivered"
            stroke="currentColor"
            transform={`translate(${x(declared)})`}
          >
            <title>{`${name}: declared ${formatBytes(declared)}; delivered ${describeSpread(delivered)}; ${formatRatio(ratio)}`}</title>
            <path d={`M0 ${y(delivered.p50)}V${y(delivered.max)}`} opacity={0.35} />
            <circle cy={y(delivered.p50)} r={3} fill="var(--bg-raised)" />
            <circle cy={y(delivered.max)} r={4.5} fill="currentColor" stroke="var(--bg-raised)" />
          </g>
        ))}
        {labels.map(({ text, anchor, ...at }, index) => (
          <text key={index} className="halo" textAnchor={anchor} {...at}>
            {text}
          </text>
        ))}
      </svg>
      <p className="small muted">
        Both axes are logarithmic. Above the diagonal, one result outweighs the server’s whole tool list.
      </p>
    </Card>
  );
}
