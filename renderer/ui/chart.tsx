import type { YAxisProps } from 'recharts';
import { clip } from '../../shared/text/format';

export const AXIS = {
  stroke: 'var(--border-strong)',
  tick: { fill: 'var(--text-muted)' },
  tickLine: false,
} as const;

/** Level lines alone. Left to itself, the grid still measures a label for each point, to place the upright ones. */
export const LEVEL_GRID = {
  stroke: 'var(--border)',
  vertical: false,
  verticalCoordinatesGenerator: (): number[] => [],
} as const;

export { decadesAround, formatAxisBytes } from '../../shared/text/format';

const NAME_LENGTH = 28;
const CHARACTER_WIDTH = 7.3;

/** A vertical axis for points whose `line` counts rows from the top. */
function lineAxis(lines: number, texts: ReadonlyMap<number, string>, side: 'left' | 'right'): YAxisProps {
  const look =
    side === 'left'
      ? { className: 'mono', textAnchor: 'end' as const, fill: 'var(--text)' }
      : { className: 'small', fill: 'var(--text-muted)' };
  return {
    type: 'number',
    dataKey: 'line',
    domain: [-0.5, lines - 0.5],
    ticks: [...texts.keys()],
    interval: 0,
    reversed: true,
    allowDataOverflow: side === 'right',
    axisLine: false,
    tickLine: false,
    orientation: side,
    tick: ({ x, y, payload }) => (
      <text x={x} y={y} dy="0.35em" {...look}>
        {texts.get(payload.value as number)}
      </text>
    ),
  };
}

export function nameAxis(names: string[]): YAxisProps {
  const short = names.map((name) => clip(name, NAME_LENGTH));
  const width = Math.max(...short.map(({ length }) => length), 4) * CHARACTER_WIDTH + 16;
  return { ...lineAxis(names.length, new Map(short.entries()), 'left'), width };
}

/** Figures down the right-hand side, each at its own `line`. */
export function textAxis(lines: number, texts: ReadonlyMap<number, string>): YAxisProps {
  return { ...lineAxis(lines, texts, 'right'), yAxisId: 'texts', width: 204 };
}
