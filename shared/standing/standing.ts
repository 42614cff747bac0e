import published from '../../resources/published-census.json';
import type { SessionReport, Spread } from '../measure/report';
import { countOf, describeSpread, formatBytes } from '../text/format';

export const MEASURES = ['declared', 'delivered_p50', 'delivered_max'] as const;
type Measure = (typeof MEASURES)[number];

export const MEASURE_NAMES: Record<Measure, string> = {
  declared: 'Declared',
  delivered_p50: 'Median result',
  delivered_max: 'Largest result',
};

interface Rank {
  bytes: number;
  /** How many of the `n` census servers have a smaller figure. */
  larger_than: number;
  n: number;
  /** `larger_than` as a whole percentage of `n`. */
  percentile: number;
}

interface PublishedRow {
  package: string;
  declared_bytes: number;
  tool_count: number;
  returned_bytes: Spread;
}

/** This is also `standing` in `show --json`. A rank is null when the session lacks that figure. */
export interface Standing extends Record<Measure, Rank | null> {
  census: typeof CENSUS;
  published: PublishedRow | null;
}

export interface CensusPoint {
  package: string;
  bytes: number;
}

export const CENSUS = {
  name: 'callwitness census',
  author: 'Aditi Chaudhary',
  date: published.generated_at,
  source: published.source,
  licence: published.licence,
};

const called = published.servers.filter((server) => server.returned_bytes.n > 0);

/** A server without a successful call has no delivered size, which is not a size of 0. */
export const CENSUS_POINTS: Record<Measure, CensusPoint[]> = {
  declared: published.servers.map((server) => ({ package: server.package, bytes: server.declared_bytes })),
  delivered_p50: called.map((server) => ({ package: server.package, bytes: server.returned_bytes.p50 })),
  delivered_max: called.map((server) => ({ package: server.package, bytes: server.returned_bytes.max })),
};

function rankOf(measure: Measure, bytes: number): Rank {
  const points = CENSUS_POINTS[measure];
  const smaller = points.filter((point) => point.bytes < bytes).length;
  return {
    bytes,
    larger_than: smaller,
    n: points.length,
    percentile: Math.round((100 * smaller) / points.length),
  };
}

/** PyPI treats case, `_` and `-` alike. */
const spelling = (name: string): string => name.toLowerCase().replaceAll('_', '-');

function publishedRow(name = ''): PublishedRow | null {
  const row = published.servers.find((server) => spelling(server.package) === spelling(name));
  if (!row) return null;
  const { declared_bytes, tool_count, returned_bytes } = row;
  return { package: row.package, declared_bytes, tool_count, returned_bytes };
}

/** Places a session among the servers of the published census. Part of a listing has no rank. */
export function standingOf({ header, declared, delivered }: SessionReport): Standing {
  return {
    census: CENSUS,
    declared: declared && !declared.partial ? rankOf('declared', declared.bytes) : null,
    delivered_p50: delivered.n > 0 ? rankOf('delivered_p50', delivered.p50) : null,
    delivered_max: delivered.n > 0 ? rankOf('delivered_max', delivered.max) : null,
    published: publishedRow(header.package),
  };
}

export const CENSUS_CREDIT = `The ${CENSUS.name} of ${CENSUS.date}, by ${CENSUS.author} (${CENSUS.licence}).`;

export const CENSUS_CAVEAT =
  'It is small, leaves out servers that need credentials, and made other calls than yours.';

const SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };
let ordinals: Intl.PluralRules | undefined;

/** `71st percentile, n=82`. */
export function describeRank({ percentile, n }: Rank): string {
  ordinals ??= new Intl.PluralRules('en', { type: 'ordinal' });
  return `${percentile}${SUFFIXES[ordinals.select(percentile)] ?? 'th'} percentile, n=${n}`;
}

/** `heavier than 58 of 82`. */
export function describePlace({ larger_than, n }: Rank): string {
  return `heavier than ${larger_than} of ${n}`;
}

export function describePublished(row: PublishedRow): string {
  const delivered =
    row.returned_bytes.n > 0 ? `delivered ${describeSpread(row.returned_bytes)}` : 'no successful call';
  return `${row.package} declared ${formatBytes(row.declared_bytes)}, ${countOf(row.tool_count, 'tool')}; ${delivered}`;
}
