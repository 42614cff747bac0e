import type { ReactNode } from 'react';
import { CartesianGrid, ErrorBar, ReferenceLine, Scatter, ScatterChart, XAxis, YAxis } from 'recharts';
import type { ToolSizes } from '../../shared/compare/comparison';
import { countOf, formatBytes, formatMs } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { LegendItem } from '../../shared/views/budget';
import { Term } from '../../shared/views/parts';
import { AXIS, decadesAround, formatAxisBytes, nameAxis, textAxis } from '../ui/chart';

const LINE_HEIGHT = 40;
/** How far A sits above a tool's line, and B below it. */
const SHIFT = { a: -0.19, b: 0.19 };
const COLOUR = { a: 'var(--text-faint)', b: 'var(--delivered-mark)' };
const SIDES = ['a', 'b'] as const;

export function SizesChart({ sizes }: { sizes: ToolSizes[] }): ReactNode {
  if (sizes.length === 0) return null;
  const points = (side: 'a' | 'b'): { line: number; p50: number; range: number[] }[] =>
    sizes.flatMap((tool, line) => {
      const { n, min, p50, max } = tool[side].delivered;
      return n === 0 ? [] : [{ line: line + SHIFT[side], p50, range: [p50 - min, max - p50] }];
    });
  const scale = decadesAround(
    sizes.flatMap(({ a, b }) => [a.delivered.min, a.delivered.max, b.delivered.min, b.delivered.max]),
  );
  const figures = new Map(
    sizes.flatMap((tool, line) =>
      SIDES.map((side) => {
        const { delivered, ms } = tool[side];
        const text =
          delivered.n === 0
            ? 'no results'
            : `${formatBytes(delivered.p50)} · ${countOf(delivered.n, 'result')}${ms.n > 0 ? ` · ${formatMs(ms.p50)}` : ''}`;
        return [line + SHIFT[side], `${side.toUpperCase()}: ${text}`] as const;
      }),
    ),
  );
  return (
    <section className="card" aria-label="Delivered sizes">
      <div className="row" style={{ gap: 14 }}>
        <h2 className="grow">
          <Term of="delivered">Delivered</Term> by tool
        </h2>
        <span className="small muted">median and range, whatever the arguments</span>
        {SIDES.map((side) => (
          <LegendItem key={side} mark={<span className="dot" style={{ color: COLOUR[side] }} />}>
            {side.toUpperCase()}
          </LegendItem>
        ))}
      </div>
      <ScatterChart
        responsive
        width="100%"
        height={sizes.length * LINE_HEIGHT + 34}
        margin={{ top: 4 }}
        title="Result sizes by tool, A against B"
      >
        <CartesianGrid stroke="var(--border)" horizontal={false} />
        {sizes.slice(1).map((_, line) => (
          <ReferenceLine key={line} y={line + 0.5} stroke="var(--border)" />
        ))}
        <XAxis {...AXIS} {...scale} type="number" dataKey="p50" scale="log" tickFormatter={formatAxisBytes} />
        <YAxis {...nameAxis(sizes.map(({ tool }) => revealInline(tool)))} />
        <YAxis {...textAxis(sizes.length, figures)} />
        {SIDES.map((side) => (
          <Scatter key={side} data={points(side)} fill={COLOUR[side]} isAnimationActive={false}>
            <ErrorBar
              dataKey="range"
              direction="x"
              width={0}
              strokeWidth={2}
              stroke={COLOUR[side]}
              isAnimationActive={false}
            />
          </Scatter>
        ))}
      </ScatterChart>
    </section>
  );
}
