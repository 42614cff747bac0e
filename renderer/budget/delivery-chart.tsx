import type { ReactNode } from 'react';
import {
  CartesianGrid,
  ReferenceArea,
  ReferenceLine,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import type { SessionReport } from '../../shared/measure/report';
import type { Budget } from '../../shared/measure/views';
import { countOf, formatBytes, formatExactBytes, formatRatio } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { AXIS, decadesAround, formatAxisBytes, nameAxis, textAxis } from '../ui/chart';

type Dot = Budget['dots'][number] & { line: number };

const LINE_HEIGHT = 28;

interface DeliveryChartProps {
  report: SessionReport;
  dots: Budget['dots'];
  onOpen: (row: number) => void;
}

/** One line for each tool that answered, heaviest first, with the declared size drawn across them. */
export function DeliveryChart({ report, dots, onOpen }: DeliveryChartProps): ReactNode {
  const answered = new Set(dots.map(({ tool }) => tool));
  const tools = report.tools
    .filter(({ name }) => answered.has(name))
    .sort((a, b) => b.delivered.max - a.delivered.max);
  const lineOf = new Map(tools.map(({ name }, line) => [name, line]));
  const points = dots.flatMap((dot): Dot[] =>
    lineOf.has(dot.tool) ? [{ ...dot, line: lineOf.get(dot.tool)! }] : [],
  );
  const declared = report.declared?.bytes;
  const scale = decadesAround([...dots.map(({ bytes }) => bytes), declared ?? 0]);

  const figuresOf = (line: number): string => {
    const { n = 0, max = 0 } = tools[line]?.delivered ?? {};
    const ratio = declared ? ` · ${formatRatio(max / declared)}` : '';
    return n === 0 ? 'no results' : `${formatBytes(max)}${ratio} · ${countOf(n, 'result')}`;
  };

  return (
    <ScatterChart
      responsive
      width="100%"
      height={tools.length * LINE_HEIGHT + 54}
      margin={{ top: 24 }}
      title="Result sizes by tool"
    >
      {declared && (
        <ReferenceArea
          x1={scale.domain[0]}
          x2={declared}
          fill="var(--declared-soft)"
          fillOpacity={0.55}
          zIndex={-200}
        />
      )}
      <CartesianGrid stroke="var(--border)" syncWithTicks />
      <XAxis {...AXIS} {...scale} type="number" dataKey="bytes" scale="log" tickFormatter={formatAxisBytes} />
      <YAxis {...nameAxis(tools.map(({ name }) => revealInline(name)))} />
      <YAxis {...textAxis(tools.length, new Map(tools.map((_, line) => [line, figuresOf(line)])))} />
      {declared && (
        <ReferenceLine
          x={declared}
          stroke="var(--declared)"
          strokeWidth={1.5}
          label={{
            value: `declared ${formatBytes(declared)}`,
            position: 'top',
            fill: 'var(--declared)',
            fontWeight: 600,
            fontSize: 12,
          }}
        />
      )}
      <Tooltip
        cursor={false}
        isAnimationActive={false}
        content={({ payload }) => payload[0] && <DotTip dot={payload[0].payload as Dot} />}
      />
      <Scatter
        data={points}
        isAnimationActive={false}
        shape={(mark: MarkProps) => <Mark {...mark} onOpen={onOpen} />}
      />
    </ScatterChart>
  );
}

interface MarkProps {
  cx?: number;
  cy?: number;
  payload?: Dot;
}

function Mark({ cx, cy, payload: dot, onOpen }: MarkProps & { onOpen: (row: number) => void }): ReactNode {
  if (!dot) return null;
  return (
    <g
      transform={`translate(${cx} ${cy})`}
      cursor="pointer"
      data-outcome={dot.outcome}
      onClick={() => onOpen(dot.row)}
    >
      <circle r={9} fill="transparent" />
      {dot.outcome === 'succeeded' ? (
        <circle r={5.5} fill="var(--delivered-mark)" fillOpacity={0.85} stroke="var(--bg-raised)" />
      ) : (
        <path
          d="M-4-4l8 8m0-8l-8 8"
          strokeWidth={2}
          strokeLinecap="round"
          stroke={dot.outcome === 'errored' ? 'var(--failure)' : 'var(--text-faint)'}
        />
      )}
    </g>
  );
}

function DotTip({ dot }: { dot: Dot }): ReactNode {
  return (
    <div className="popover">
      <p className="mono">{revealInline(dot.tool)}</p>
      <p className="muted">
        {formatExactBytes(dot.bytes)} · {dot.outcome}
      </p>
    </div>
  );
}
