import type { ReactNode } from 'react';
import { CartesianGrid, ReferenceLine, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from 'recharts';
import type { CensusServer } from '../../shared/census/summary';
import { countOf, describeSpread, formatBytes, formatRatio } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Term } from '../../shared/views/parts';
import { AXIS, decadesAround, formatAxisBytes } from '../ui/chart';
import { useSessionOpener } from './server-table';

interface Dot {
  x: number;
  y: number;
  server: CensusServer;
}

export function ServersChart({ servers }: { servers: CensusServer[] }): ReactNode {
  const dots = servers.flatMap((server): Dot[] =>
    server.declaredBytes && server.delivered.max > 0
      ? [{ x: server.declaredBytes, y: server.delivered.max, server }]
      : [],
  );
  if (dots.length === 0) return null;
  const [across, up] = [decadesAround(dots.map(({ x }) => x)), decadesAround(dots.map(({ y }) => y))];
  const [from, to] = [Math.max(across.domain[0], up.domain[0]), Math.min(across.domain[1], up.domain[1])];
  const heaviest = dots.reduce((a, b) => (b.y > a.y ? b : a));
  const steepest = dots.reduce((a, b) => (b.y / b.x > a.y / a.x ? b : a));
  const log = { ...AXIS, type: 'number', scale: 'log', tickFormatter: formatAxisBytes } as const;
  return (
    <section className="card" aria-label="Declared against delivered">
      <div>
        <h2>
          <Term of="declared">Declared</Term> against <Term of="delivered" />
        </h2>
        <p className="small muted">
          {countOf(dots.length, 'server')}, on log axes.
          {from < to && ' Above the dashed line, one result outweighs the whole tool list.'}
        </p>
      </div>
      <ScatterChart
        responsive
        width="100%"
        height={320}
        margin={{ top: 10, right: 24 }}
        title="Each server’s tool list against its largest result"
      >
        <CartesianGrid stroke="var(--border)" syncWithTicks />
        <XAxis
          {...log}
          {...across}
          dataKey="x"
          height={42}
          label={{ value: 'declared', position: 'insideBottom', fill: 'var(--declared)', fontWeight: 600 }}
        />
        <YAxis
          {...log}
          {...up}
          dataKey="y"
          width={72}
          label={{
            value: 'largest result',
            angle: -90,
            position: 'insideLeft',
            textAnchor: 'middle',
            fill: 'var(--delivered)',
            fontWeight: 600,
          }}
        />
        {from < to && (
          <ReferenceLine
            segment={[
              { x: from, y: from },
              { x: to, y: to },
            ]}
            stroke="var(--declared)"
            strokeDasharray="4 4"
          />
        )}
        <Tooltip
          cursor={false}
          isAnimationActive={false}
          content={({ payload }) => payload[0] && <DotTip {...(payload[0].payload as Dot)} />}
        />
        <Scatter
          data={dots}
          isAnimationActive={false}
          shape={({ cx, cy, payload }: { cx?: number; cy?: number; payload?: Dot }) => (
            <Mark
              cx={cx}
              cy={cy}
              server={payload!.server}
              isNamed={[heaviest.server, steepest.server].includes(payload!.server)}
            />
          )}
        />
      </ScatterChart>
    </section>
  );
}

interface MarkProps {
  cx?: number;
  cy?: number;
  server: CensusServer;
  isNamed: boolean;
}

function Mark({ cx, cy, server, isNamed }: MarkProps): ReactNode {
  const open = useSessionOpener(server);
  return (
    <g
      transform={`translate(${cx} ${cy})`}
      cursor={open && 'pointer'}
      data-server={server.server}
      onClick={open}
    >
      <circle r={9} fill="transparent" />
      <circle r={5.5} fill="var(--delivered-mark)" fillOpacity={0.85} stroke="var(--bg-raised)" />
      {isNamed && (
        <text x={-9} dy="0.35em" textAnchor="end" fill="var(--text)">
          {revealInline(server.server)}
        </text>
      )}
    </g>
  );
}

function DotTip({ x, server }: Dot): ReactNode {
  return (
    <div className="popover">
      <strong>{revealInline(server.server)}</strong>
      <p className="declared">{formatBytes(x)} declared</p>
      <p className="delivered">{describeSpread(server.delivered)}</p>
      {server.ratio && <p className="muted">{formatRatio(server.ratio.max)} at most</p>}
    </div>
  );
}
