import { canonicalJson } from '../json/reformat';
import type { ToolDefinition } from '../protocol/tool';
import type { RecordingHeader } from '../recording/records';
import { argumentsRefusal } from '../safety/judge-arguments';
import type { PlannedCall } from '../safety/probe-plan';
import { judgeTool } from '../safety/safe-call';
import { countOf } from '../text/format';

export interface RecordedCalls {
  calls: PlannedCall[];
  /** The recording does not hold the arguments of these. */
  skipped: { tool: string; reason: string }[];
}

export type RefusedCall = PlannedCall & { reason: string };

export interface ReplayPlan<Call = PlannedCall> {
  calls: Call[];
  refused: (Call & RefusedCall)[];
}

/**
 * Divides calls by the safe-call rule, keeping their order. `tools` are those of the server about to be called.
 * A tool that it does not list is judged by its name, so that its absence shows as a call that fails.
 */
export function planReplay<Call extends PlannedCall>(
  calls: Call[],
  tools: ToolDefinition[],
  hasConsent: (tool: string, call: Call) => boolean = () => false,
): ReplayPlan<Call> {
  const byName = new Map<string, { definitions: ToolDefinition[]; refusal?: string }>();
  const plan: ReplayPlan<Call> = { calls: [], refused: [] };
  for (const call of calls) {
    const { tool, argumentsJson } = call;
    if (!byName.has(tool)) {
      // A server may list one name twice. Either definition can refuse.
      const listed = tools.filter(({ name }) => name === tool);
      const refusal = [...listed, { name: tool }].map(judgeTool).find(({ allowed }) => !allowed)?.reason;
      byName.set(tool, { definitions: listed.length > 0 ? listed : [{ name: tool }], refusal });
    }
    const { definitions, refusal } = byName.get(tool)!;
    const reason = hasConsent(tool, call)
      ? undefined
      : (refusal ?? definitions.map((each) => argumentsRefusal(each, argumentsJson)).find(Boolean));
    if (reason === undefined) plan.calls.push(call);
    else plan.refused.push({ ...call, reason });
  }
  return plan;
}

export const HOST_VARIABLES_UNKNOWN =
  "A host started the original session, and the host's variables were not recorded.";

/** A host sets its variables on `weighbridge run` itself, which cannot tell them from the rest of its environment. */
export function lacksHostVariables({ origin, transport, demo }: RecordingHeader): boolean {
  return origin === 'run' && transport === 'stdio' && demo === undefined;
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
