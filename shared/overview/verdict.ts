import { countOf, formatBytes } from '../text/format';
import { weightOf } from './delivered';
import { OWN_HOST, type Overview, type OverviewServer } from './overview';

/** One sentence on the server that weighs most: its listing, plus its results as its host would cap them. */
export function overviewVerdict({ hosts }: Overview): string {
  const rows = hosts.flatMap(({ host, servers }) => servers.map((server) => ({ host, server })));
  if (rows.length === 0) return "No server was found in a host's config, and none has been recorded.";
  const weighed = rows.filter(({ server }) => weightOf(server) > 0 && !server.entry?.disabled);
  // What our own client fetched reached no model, so it is ranked only when there is nothing else.
  const inHosts = weighed.filter(({ host }) => host !== OWN_HOST);
  const measured = inHosts.length > 0 ? inHosts : weighed;
  const [heaviest] = measured.sort((a, b) => weightOf(b.server) - weightOf(a.server));
  if (!heaviest) return `${countOf(rows.length, 'server')} found, and none measured yet.`;
  const { host, server } = heaviest;
  const rank =
    measured.length === 1 ? 'is the only server measured' : `is the heaviest of ${measured.length} measured`;
  return `${server.server} in ${host} ${rank}: ${figuresOf(server)}.`;
}

function figuresOf({ declared_bytes, delivered_bytes, capped_bytes, calls }: OverviewServer): string {
  const capped = capped_bytes < delivered_bytes ? ` (${formatBytes(capped_bytes)} capped)` : '';
  return [
    declared_bytes !== null && `${formatBytes(declared_bytes)} declared`,
    calls > 0 && `${formatBytes(delivered_bytes)} delivered in ${countOf(calls, 'result')}${capped}`,
  ]
    .filter(Boolean)
    .join(' and ');
}
