import { countOf, formatBytes, formatSpread } from '../text/format';
import { CENSUS, type PublishedRow, type Rank } from './standing';

export const CENSUS_CREDIT = `The ${CENSUS.name} of ${CENSUS.date}, by ${CENSUS.author} (${CENSUS.licence}).`;

export const CENSUS_CAVEAT =
  'It is small, leaves out servers that need credentials, and made other calls than yours.';

const SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };
const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });

/** `71st percentile, n=82`. */
export function describeRank({ percentile, n }: Rank): string {
  return `${percentile}${SUFFIXES[ordinals.select(percentile)] ?? 'th'} percentile, n=${n}`;
}

export function describePublished(row: PublishedRow): string {
  const delivered =
    row.returned_bytes.n > 0 ? `delivered ${formatSpread(row.returned_bytes)}` : 'no successful call (n=0)';
  return `${row.package} declared ${formatBytes(row.declared_bytes)}, ${countOf(row.tool_count, 'tool')}; ${delivered}`;
}
