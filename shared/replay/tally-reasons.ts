import { countOf } from '../text/format';

interface LeftOut {
  tool: string;
  reason: string;
}

/** One entry for each tool and reason, which says how many calls it stands for. */
export function tallyReasons(calls: LeftOut[]): LeftOut[] {
  const tallies = new Map<string, LeftOut & { count: number }>();
  for (const { tool, reason } of calls) {
    const key = JSON.stringify([tool, reason]);
    tallies.set(key, { tool, reason, count: (tallies.get(key)?.count ?? 0) + 1 });
  }
  return Array.from(tallies.values(), ({ tool, reason, count }) => ({
    tool,
    reason: count > 1 ? `${reason} (${countOf(count, 'call')})` : reason,
  }));
}
