import {
  CENSUS_CAVEAT,
  CENSUS_CREDIT,
  describePublished,
  describeRank,
} from '../../shared/standing/describe-standing';
import { MEASURE_NAMES, MEASURES, type Standing } from '../../shared/standing/standing';
import { paint } from './terminal';

/** A section that follows a report. Empty when there is nothing to rank. */
export function formatStanding(standing: Standing): string {
  const line = (name: string, text: string): string => `  ${name.padEnd(13)}  ${text}`;
  const lines = MEASURES.flatMap((measure) => {
    const rank = standing[measure];
    return rank ? line(MEASURE_NAMES[measure], describeRank(rank)) : [];
  });
  if (standing.published) lines.push(line('Published row', describePublished(standing.published)));
  if (lines.length === 0) return '';
  const credit = [CENSUS_CREDIT, CENSUS_CAVEAT].map((text) => paint('dim', text));
  return `\n${[paint('bold', 'Among published servers'), ...lines, ...credit].join('\n')}\n`;
}
