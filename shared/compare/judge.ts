import type { CallIdentity, Comparison, Growth, ServerComparison } from './comparison';
import { callFinding, toolFinding } from './findings';
import { describeGrowth, nameOfDeclared } from './growth';
import type { Side } from './side';

export const FAIL_ON = ['tools', 'flags', 'errors'] as const;
export type FailOn = (typeof FAIL_ON)[number];

export interface Limits {
  /** Without it, growth alone never fails. */
  maxGrowthPercent?: number;
  failOn: readonly FailOn[];
}

/** Its arguments, or else the start of their hash. */
export function argumentsLabel({ arguments_preview, arguments_sha256 }: CallIdentity): string {
  return arguments_preview ?? (arguments_sha256 ? `#${arguments_sha256.slice(0, 8)}` : '(arguments unknown)');
}

function breachesOf(
  { declared, calls, tools, instructions }: ServerComparison,
  { maxGrowthPercent, failOn }: Limits,
): string[] {
  const isOver = (growth: Growth | null): growth is Growth =>
    growth !== null && maxGrowthPercent !== undefined && (growth.percent ?? Infinity) > maxGrowthPercent;
  const excess = (growth: Growth): string =>
    `${describeGrowth(growth)}, over the limit of ${maxGrowthPercent}%.`;
  const breaches = isOver(declared) ? [`The ${nameOfDeclared(declared)} ${excess(declared)}`] : [];
  for (const call of calls?.paired ?? []) {
    if (isOver(call.growth)) breaches.push(`${call.tool} ${argumentsLabel(call)} ${excess(call.growth)}`);
    else if (call.change === 'now-fails' && failOn.includes('errors'))
      breaches.push(`${call.tool} ${argumentsLabel(call)} ${callFinding(call)!.text}.`);
  }
  for (const tool of tools?.changes ?? []) {
    if (failOn.includes('tools')) breaches.push(`${tool.name} ${toolFinding(tool).text}.`);
    if (!failOn.includes('flags')) continue;
    for (const { flag, where, text } of tool.flags_gained)
      breaches.push(`${tool.name} has a new flag, ${flag}, in ${where}: "${text}".`);
  }
  for (const { flag, text } of failOn.includes('flags') ? (instructions?.flags_gained ?? []) : [])
    breaches.push(`The instructions have a new flag, ${flag}: "${text}".`);
  return breaches;
}

/** One sentence for each breach of the limits. They hold a server's text, unescaped. */
export function judgeComparison({ servers }: Comparison, limits: Limits): string[] {
  return servers.flatMap((server) =>
    breachesOf(server, limits).map((breach) =>
      servers.length > 1 ? `${server.b.server}: ${breach}` : breach,
    ),
  );
}

/**
 * A server that did not start in B would otherwise pass every limit. One that failed in A too is let off,
 * as long as B measured another: a census always has some.
 */
export function judgeStarts(a: Side, b: Side, { maxGrowthPercent, failOn }: Limits): string[] {
  if (maxGrowthPercent === undefined && failOn.length === 0) return [];
  const [inA, inB] = [measuredIn(a), measuredIn(b)];
  const failedInA = new Set(a.failures?.map(({ server }) => server));
  const isLetOff = (server: string): boolean => inB.size > 0 && failedInA.has(server) && !inA.has(server);
  return (b.failures ?? [])
    .filter(({ server }) => !inB.has(server) && !isLetOff(server))
    .map(({ server }) => `"${server}" failed to start in B, so its limits could not be checked.`);
}

function measuredIn({ servers }: Side): Set<string> {
  const measured = servers.filter(({ declaredBytes, calls }) => declaredBytes !== null || calls.length > 0);
  return new Set(measured.map(({ server }) => server));
}
