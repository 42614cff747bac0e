import { canonicalJson } from '../json/reformat';
import type { ToolDefinition } from '../protocol/tool';
import type { PlannedCall } from '../safety/probe-plan';
import { judgeTool } from '../safety/safe-call';

export interface RecordedCalls {
  calls: PlannedCall[];
  /** The recording does not hold the arguments of these. */
  skipped: { tool: string; reason: string }[];
}

export type RefusedCall = PlannedCall & { reason: string };

export interface ReplayPlan {
  calls: PlannedCall[];
  refused: RefusedCall[];
}

/**
 * Divides calls by the safe-call rule, keeping their order. `tools` are those of the server about to be called.
 * A tool that it does not list is judged by its name, so that its absence shows as a call that fails.
 */
export function planReplay(
  calls: PlannedCall[],
  tools: ToolDefinition[],
  hasConsent: (tool: string) => boolean = () => false,
): ReplayPlan {
  const refusals = new Map<string, string | undefined>();
  const plan: ReplayPlan = { calls: [], refused: [] };
  for (const call of calls) {
    if (!refusals.has(call.tool))
      refusals.set(call.tool, hasConsent(call.tool) ? undefined : refusalOf(call.tool, tools));
    const reason = refusals.get(call.tool);
    if (reason === undefined) plan.calls.push(call);
    else plan.refused.push({ ...call, reason });
  }
  return plan;
}

/** A server may list one name twice. Either definition can refuse. */
function refusalOf(name: string, tools: ToolDefinition[]): string | undefined {
  const definitions = [...tools.filter((tool) => tool.name === name), { name }];
  return definitions.map(judgeTool).find(({ allowed }) => !allowed)?.reason;
}

/** The first of each call. Key order and spacing make no difference. */
export function distinctCalls<Call extends PlannedCall>(calls: Call[]): Call[] {
  const firsts = new Map<string, Call>();
  for (const call of calls) {
    const key = callKey(call);
    if (!firsts.has(key)) firsts.set(key, call);
  }
  return [...firsts.values()];
}

export function callKey({ tool, argumentsJson }: PlannedCall): string {
  return JSON.stringify(tool) + canonicalJson(argumentsJson);
}
