import type { SessionReport } from '../measure/report';
import { countOf } from '../text/format';

/** `2 tools`, `instructions` or `2 tools and instructions`. Null when nothing is flagged. */
export function whatIsFlagged({ tools, instructionFlags }: SessionReport): string | null {
  const count = tools.filter(({ flags }) => flags.length > 0).length;
  const parts = [count > 0 && countOf(count, 'tool'), instructionFlags.length > 0 && 'instructions'];
  return parts.filter(Boolean).join(' and ') || null;
}
