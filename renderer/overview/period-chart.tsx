import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { Overview, OverviewPeriod } from '../../shared/overview/overview';
import { shortTokens } from '../../shared/tokens/estimate';
import { countOf, formatBytes } from '../../shared/text/format';
import { LegendItem } from '../../shared/views/budget';
import { openDialog } from '../state/dialogs';
import { AXIS, formatAxisBytes } from '../ui/chart';
import { BASIS_WORDS } from './figure-cells';
import { useScope } from './scope';

/** Tokens at the model, or bytes on the wire if any call's tokens are unknown. */
export function PeriodChart({ overview: { period, periods, hosts } }: { overview: Overview }): ReactNode {
  const atModel =
    periods.some(({ model }) => model.tokens) && hosts.every(({ unknown }) => unknown.calls === 0);
  if (!atModel && !periods.some((each) => each.declared_bytes + each.delivered_bytes > 0)) return null;
  const title = `${atModel ? 'Tokens at the model' : 'Bytes on the wire'}, by ${period}`;
  const nameOf = (start: string): string =>
    new Date(start).toLocaleString(
      undefined,
      period === 'hour' ? { hour: 'numeric' } : { month: 'short', day: 'numeric' },
    );
  const bases = new Set(periods.flatMap(({ model }) => (model.calls > 0 && model.basis) || []));
  // The bar takes the click, since the chart learns which one is under the pointer only a frame later.
  const bar = {
    isAnimationActive: false,
    background: { fill: 'transparent' },
    onClick({ payload }: { payload?: unknown }): void {
      const { start } = payload as OverviewPeriod;
      openDialog({
        name: 'calls',
        host: useScope.getState().host,
        total: { period: start, only: atModel ? undefined : 'delivered' },
        when: `The ${period} from ${nameOf(start)}`,
      });
    },
  };
  const tip = (each: OverviewPeriod): ReactNode => (
    <div className="popover">
      <p className="muted">{nameOf(each.start)}</p>
      {atModel && (
        <p className="overview-model">
          {shortTokens(each.model.tokens ?? 0)} tokens at the model, {countOf(each.model.calls, 'call')}
        </p>
      )}
      {each.declared_bytes > 0 && (
        <p className="declared">{formatBytes(each.declared_bytes)} of tool lists</p>
      )}
      {each.calls > 0 && (
        <p className="delivered">
          {formatBytes(each.delivered_bytes)} of results, {countOf(each.calls, 'call')}
        </p>
      )}
    </div>
  );
  return (
    <section className="stack overview-host" aria-label={title}>
      <div className="row" style={{ gap: 14 }}>
        <h2 className="grow">{title}</h2>
        {atModel ? (
          <LegendItem mark={<span className="dot overview-model" />}>
            results and errors, {BASIS_WORDS[bases.size === 1 ? [...bases][0]! : 'mixed']}
          </LegendItem>
        ) : (
          <>
            <LegendItem mark={<span className="dot declared" />}>tool lists</LegendItem>
            <LegendItem mark={<span className="dot" style={{ color: 'var(--delivered-mark)' }} />}>
              results
            </LegendItem>
          </>
        )}
      </div>
      <BarChart
        responsive
        width="100%"
        height={170}
        data={periods}
        maxBarSize={36}
        margin={{ top: 8 }}
        title={title}
        style={{ cursor: 'pointer' }}
      >
        <CartesianGrid stroke="var(--border)" vertical={false} />
        <XAxis {...AXIS} dataKey="start" tickFormatter={nameOf} />
        <YAxis
          {...AXIS}
          axisLine={false}
          width={56}
          tickFormatter={atModel ? shortTokens : formatAxisBytes}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={{ fill: 'var(--bg-hover)' }}
          content={({ payload }) => payload[0] && tip(payload[0].payload as OverviewPeriod)}
        />
        {atModel ? (
          <Bar {...bar} dataKey="model.tokens" fill="var(--model)" />
        ) : (
          <>
            <Bar {...bar} stackId="bytes" dataKey="declared_bytes" fill="var(--declared)" />
            <Bar {...bar} stackId="bytes" dataKey="delivered_bytes" fill="var(--delivered-mark)" />
          </>
        )}
      </BarChart>
    </section>
  );
}
