import { memo, type ReactNode } from 'react';
import { Area, AreaChart, CartesianGrid, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import type { Context, ContextTurn, ServerShare } from '../../shared/conversations/fold-context';
import { marked } from '../../shared/conversations/wording';
import { shortTokens } from '../../shared/tokens/estimate';
import { clip, countOf, formatCount } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { LegendItem } from '../../shared/views/budget';
import { Term } from '../../shared/views/parts';
import { AXIS } from '../ui/chart';

/** Servers past this many share the last colour. */
const COLOURS = 5;
const MAX_STEPS = 400;
const TITLE = 'Tokens in context, by turn';

export function colourOf(rank: number): string {
  return `var(--share-${Math.min(rank + 1, COLOURS)})`;
}

type Band = Pick<ServerShare, 'server' | 'sampled' | 'byTurn'>;

function bandsOf({ servers, turns }: Context): Band[] {
  if (servers.length <= COLOURS) return servers;
  const rest = servers.slice(COLOURS - 1);
  const others = {
    server: countOf(rest.length, 'other'),
    sampled: rest.some(({ sampled }) => sampled),
    byTurn: turns.map((_, index) => rest.reduce((total, { byTurn }) => total + byTurn[index]!, 0)),
  };
  return [...servers.slice(0, COLOURS - 1), others];
}

/** About five round turn numbers, from the first. */
function ticksUpTo(last: number): number[] {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(last / 7)));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((each) => last / each <= 7)!;
  return [
    ...new Set([1, ...Array.from({ length: Math.floor(last / step) }, (_, index) => (index + 1) * step)]),
  ];
}

interface Point {
  x: number;
  index: number;
}

/**
 * Each turn is a flat step around its number, so a lone one has a width and an unreported one leaves a gap.
 * Where there are more turns than pixels, a step stands for several and shows the fullest.
 */
function stepsOf(turns: ContextTurn[]): Point[] {
  const width = Math.ceil(turns.length / MAX_STEPS);
  return Array.from({ length: Math.ceil(turns.length / width) }, (_, step) => step * width).flatMap(
    (start) => {
      const sizes = turns.slice(start, start + width).map(({ reported, results }) => reported ?? results);
      const index = start + sizes.indexOf(Math.max(...sizes));
      return [0.5, sizes.length + 0.499].map((edge) => ({ x: start + edge, index }));
    },
  );
}

export const ContextChart = memo(function ContextChart({ context }: { context: Context }): ReactNode {
  const { turns, compactions, usage } = context;
  const bands = bandsOf(context);
  const swatch = (rank: number): ReactNode => <span className="dot" style={{ color: colourOf(rank) }} />;
  const tip = ({ index }: Point): ReactNode => {
    const { reported } = turns[index]!;
    return (
      <div className="popover context-tip">
        <p className="muted">
          Turn {formatCount(index + 1)}
          {compactions.includes(index + 1) && ', after a compaction'}
        </p>
        <p className="row">
          <span className="grow">All, as reported</span>
          <span className="number">{reported === null ? 'unknown' : formatCount(reported)}</span>
        </p>
        {bands.map(({ server, sampled, byTurn }, rank) => (
          <p key={rank} className="row">
            {swatch(rank)}
            <span className="grow truncate">{revealInline(server)}</span>
            <span className="number">
              {marked(formatCount(byTurn[index]!), sampled && byTurn[index]! > 0)}
            </span>
          </p>
        ))}
      </div>
    );
  };
  return (
    <section className="stack context-chart" aria-label={TITLE}>
      <div className="row wrap context-legend">
        <h3 className="grow">{TITLE}</h3>{' '}
        {usage && (
          <LegendItem mark={<span className="context-reported" />}>
            all, as reported{usage.turns < turns.length && ' (gaps unknown)'}
          </LegendItem>
        )}
        {compactions.length > 0 && (
          <LegendItem mark={<span className="context-compaction" />}>
            <Term of="compaction" />
          </LegendItem>
        )}
      </div>
      <AreaChart
        responsive
        width="100%"
        height={168}
        data={stepsOf(turns)}
        margin={{ top: 6, right: 12 }}
        title={TITLE}
      >
        <CartesianGrid stroke="var(--border)" vertical={false} />
        <XAxis
          {...AXIS}
          type="number"
          dataKey="x"
          height={22}
          domain={[0.5, turns.length + 0.5]}
          ticks={ticksUpTo(turns.length)}
          tickFormatter={formatCount}
        />
        <YAxis {...AXIS} axisLine={false} width={42} allowDecimals={false} tickFormatter={shortTokens} />
        <Tooltip
          isAnimationActive={false}
          filterNull={false}
          cursor={{ stroke: 'var(--text-faint)' }}
          content={({ payload }) => payload[0] && tip(payload[0].payload as Point)}
        />
        <Area
          dataKey={({ index }: Point) => turns[index]!.reported}
          stroke="var(--text-muted)"
          fill="var(--text-faint)"
          fillOpacity={0.14}
          activeDot={false}
          isAnimationActive={false}
        />
        {bands.map(({ byTurn }, rank) => (
          <Area
            key={rank}
            stackId="results"
            dataKey={({ index }: Point) => byTurn[index]}
            stroke="none"
            fill={colourOf(rank)}
            fillOpacity={0.9}
            activeDot={false}
            isAnimationActive={false}
          />
        ))}
        {compactions.map((turn, index) => (
          <ReferenceLine key={index} x={turn - 0.5} stroke="var(--text-muted)" strokeDasharray="3 3" />
        ))}
      </AreaChart>
      <div className="row wrap context-legend">
        {bands.map(({ server }, rank) => (
          <LegendItem key={rank} mark={swatch(rank)}>
            {revealInline(clip(server, 28))}
          </LegendItem>
        ))}
      </div>
    </section>
  );
});
