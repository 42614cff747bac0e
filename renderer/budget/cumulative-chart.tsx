import type { MouseEvent, ReactNode } from 'react';
import { Area, AreaChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { Budget } from '../../shared/measure/views';
import { formatBytes, formatMs } from '../../shared/text/format';
import { AXIS, formatAxisBytes, LEVEL_GRID } from '../ui/chart';
import { formatClock } from '../ui/time';

type Step = Budget['cumulative'][number];

const AREA = { type: 'stepAfter', strokeWidth: 1.5, fillOpacity: 0.14, isAnimationActive: false } as const;

const MARGIN = { top: 8, right: 20 };
const AXIS_WIDTH = 56;

export function CumulativeChart({
  steps,
  onOpen,
}: {
  steps: Step[];
  onOpen: (row: number) => void;
}): ReactNode {
  const [first, last] = [steps[0], steps.at(-1)];
  if (!first || !last) return <p className="muted">Nothing has been listed or delivered.</p>;
  // A step needs some room on either side to be seen.
  const data = [{ ...first, t: 0, declared: 0, delivered: 0 }, ...steps, { ...last, t: last.t * 1.08 }];
  // The chart's own active point follows the pointer a frame late, so a quick click would open another.
  const openNearest = ({ clientX, currentTarget }: MouseEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const t = (data.at(-1)!.t * (clientX - left - AXIS_WIDTH)) / (width - AXIS_WIDTH - MARGIN.right);
    onOpen(steps.reduce((a, b) => (Math.abs(b.t - t) < Math.abs(a.t - t) ? b : a)).row);
  };
  return (
    <div onClick={openNearest}>
      <AreaChart
        responsive
        width="100%"
        height={170}
        data={data}
        margin={MARGIN}
        title="Cumulative bytes"
        style={{ cursor: 'pointer' }}
      >
        <CartesianGrid {...LEVEL_GRID} />
        <XAxis
          {...AXIS}
          type="number"
          dataKey="t"
          domain={[0, 'dataMax']}
          tickFormatter={(ms: number) => (ms === 0 ? '0' : formatMs(ms))}
        />
        <YAxis {...AXIS} axisLine={false} width={AXIS_WIDTH} tickFormatter={formatAxisBytes} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: 'var(--border-strong)' }}
          content={({ payload }) => payload[0] && <StepTip step={payload[0].payload as Step} />}
        />
        <Area {...AREA} dataKey="delivered" stroke="var(--delivered-mark)" fill="var(--delivered-mark)" />
        <Area {...AREA} dataKey="declared" stroke="var(--declared)" fill="var(--declared)" />
      </AreaChart>
    </div>
  );
}

function StepTip({ step }: { step: Step }): ReactNode {
  return (
    <div className="popover">
      <p className="muted">{formatClock(step.t)}</p>
      <p className="declared">{formatBytes(step.declared)} of tool lists</p>
      <p className="delivered">{formatBytes(step.delivered)} of results</p>
    </div>
  );
}
