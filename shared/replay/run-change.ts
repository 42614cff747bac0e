import type { Finding, Growth, ServerComparison } from '../compare/comparison';
import type { RunChange } from '../ipc/compare-calls';
import { countOf } from '../text/format';

const PHRASES: Record<Finding['kind'], (count: number) => string> = {
  'call-fails': (count) => `${countOf(count, 'call')} now ${count === 1 ? 'fails' : 'fail'}`,
  'call-grew': (count) => `${countOf(count, 'call')} grew`,
  'call-shrank': (count) => `${countOf(count, 'call')} shrank`,
  'call-recovers': (count) => `${countOf(count, 'call')} recovered`,
  'tool-added': (count) => `${countOf(count, 'tool')} added`,
  'tool-removed': (count) => `${countOf(count, 'tool')} removed`,
  'tool-changed': (count) => `${countOf(count, 'tool')} changed`,
  'instructions-flags': () => "the instructions' flags changed",
  'declared-changed': () => 'the tool list changed',
};

export function summariseChange(server: ServerComparison): Omit<RunChange, 'against' | 'pinned'> {
  const growths = server.calls?.paired.flatMap(({ growth }) => growth ?? []) ?? [];
  const findings: RunChange['findings'] = {};
  for (const { kind } of server.findings) findings[kind] = (findings[kind] ?? 0) + 1;
  return {
    verdict: server.verdict,
    before: server.a,
    declared: server.declared,
    pairedGrowth: sum(growths),
    pairedCalls: growths.length,
    findings,
  };
}

/** `1 call grew, 2 tools added`, with failures first. Empty when nothing changed. */
export function describeFindings(findings: RunChange['findings']): string {
  const kinds = Object.keys(PHRASES) as Finding['kind'][];
  return kinds.flatMap((kind) => (findings[kind] ? PHRASES[kind](findings[kind]) : [])).join(', ');
}

function sum(growths: Growth[]): Growth | null {
  if (!growths[0]) return null;
  const a = growths.reduce((total, growth) => total + growth.a, 0);
  const b = growths.reduce((total, growth) => total + growth.b, 0);
  const percent = a > 0 ? ((b - a) / a) * 100 : b === 0 ? 0 : null;
  return { basis: growths[0].basis, a, b, bytes: b - a, percent };
}
