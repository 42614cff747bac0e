import { HOSTS, type ResultLimit } from '../hosts/hosts';
import { countOf } from '../text/format';
import { heaviestFirst, sumDelivered } from './delivered';
import type { SessionDigest } from './digest';
import { groupSessions, type Group, type OverviewConfig } from './group-sessions';
import { OVERVIEW_SCHEMA, OWN_HOST, type Overview, type OverviewHost, type OverviewServer } from './overview';
import { buildPeriods } from './periods';
import { buildServerRow } from './server-row';

export interface OverviewSources {
  configs: OverviewConfig[];
  digests: SessionDigest[];
  disk: Overview['disk'];
  warnings: string[];
  /** Null for all time. */
  sinceMs: number | null;
  now: number;
}

export function buildOverview({ configs, digests, disk, warnings, sinceMs, now }: OverviewSources): Overview {
  // No recording is older than 1970, and a date far before it cannot be written.
  const since = sinceMs === null ? -Infinity : Math.max(0, now - sinceMs);
  const groups = groupSessions(configs, digests);
  const hosts = [...new Set(groups.map(({ host }) => host))]
    .map((host) => buildHost(host, groups, since))
    .filter(({ servers }) => servers.length > 0)
    .sort((a, b) => Number(a.host === OWN_HOST) - Number(b.host === OWN_HOST) || heaviestFirst(a, b));
  const sessions = groups.flatMap(({ host, sessions }) =>
    sessions.map((digest) => ({ digest, limit: limitOf(host)?.bytes ?? Infinity })),
  );
  const partial = sessions.filter(({ digest }) => digest.partial && digest.endedAt >= since).length;
  return {
    schema: OVERVIEW_SCHEMA,
    since: sinceMs === null ? null : new Date(since).toISOString(),
    hosts,
    ...buildPeriods(sessions, since, now),
    disk,
    warnings: [
      ...configs.flatMap(({ error }) => error ?? []),
      ...warnings,
      ...(partial > 0
        ? [`Traffic is missing from ${countOf(partial, 'session')}, so the sums are partial.`]
        : []),
    ],
  };
}

function limitOf(host: string): ResultLimit | null {
  return HOSTS.find(({ name }) => name === host)?.resultLimit ?? null;
}

const isDisabled = ({ entry }: OverviewServer): boolean => entry?.disabled ?? false;

function buildHost(host: string, groups: Group[], since: number): OverviewHost {
  const limit = limitOf(host);
  const servers = groups
    .filter((group) => group.host === host)
    .map((group) => buildServerRow(group, since, limit?.bytes ?? Infinity))
    .filter(({ entry, sessions }) => entry !== null || sessions > 0)
    .sort((a, b) => Number(isDisabled(a)) - Number(isDisabled(b)) || heaviestFirst(a, b));
  return {
    host,
    declared_bytes: servers.reduce((sum, row) => sum + (isDisabled(row) ? 0 : (row.declared_bytes ?? 0)), 0),
    ...sumDelivered(servers),
    result_limit: limit,
    servers,
  };
}
