import { countOf, formatBytes } from '../text/format';
import type { Overview, OverviewServer } from './overview';

/** One sentence on the server that weighs most: its listing, plus its results as its host would cap them. */
export function overviewVerdict({ hosts }: Overview): string {
  const rows = hosts.flatMap(({ host, servers }) => servers.map((server) => ({ host, server })));
  if (rows.length === 0) return "No server was found in a host's config, and none has been recorded.";
  const measured = rows.filter(({ server }) => weightOf(server) > 0);
  const [heaviest] = measured.sort((a, b) => weightOf(b.server) - weightOf(a.server));
  if (!heaviest) return `${countOf(rows.length, 'server')} found, and none weighed yet.`;
  const { host, server } = heaviest;
  const rank =
    measured.length === 1 ? 'is the only server measured' : `is the heaviest of ${measured.length} measured`;
  return `${server.server} in ${host} ${rank}: ${figuresOf(server)}.`;
}

export function weightOf(row: { declared_bytes: number | null; capped_bytes: number }): number {
  return (row.declared_bytes ?? 0) + row.capped_bytes;
}

function figuresOf({ declared_bytes, delivered_bytes, capped_bytes, calls }: OverviewServer): string {
  const capped = capped_bytes < delivered_bytes ? ` (${formatBytes(capped_bytes)} at the host's limit)` : '';
  return [
    declared_bytes !== null && `${formatBytes(declared_bytes)} declared`,
    calls > 0 && `${formatBytes(delivered_bytes)} delivered in ${countOf(calls, 'call')}${capped}`,
  ]
    .filter(Boolean)
    .join(' and ');
}
