import type { Limits } from '../../shared/compare/limits';
import { isAnswered } from '../../shared/compare/pair-repeats';
import type { Side } from '../../shared/compare/side';
import type { Call } from '../../shared/measure/report';
import type { ToolDefinition } from '../../shared/protocol/tool';
import {
  callsOf,
  planWithSaved,
  toolsWithoutSaved,
  type SavedProbePlan,
} from '../../shared/replay/plan-with-saved';
import type { PlannedCall, ProbePlan } from '../../shared/safety/probe-plan';
import { riskOf } from '../../shared/safety/safe-call';
import { measureServer, type EndedSession, type Launch } from '../client/with-server';
import { planProbe } from '../schemas/plan-probe';

/** What a probe calls, in the window and the terminal: the saved calls, then the automatic ones. */
export async function planCalls(tools: ToolDefinition[], saved: PlannedCall[]): Promise<SavedProbePlan> {
  return planWithSaved(tools, saved, await planProbe(toolsWithoutSaved(tools, saved)));
}

/** `named` calls take the place of all others. */
export async function probeServer(
  launch: Launch,
  { named, saved, onNote }: { named?: PlannedCall[]; saved: PlannedCall[]; onNote: (line: string) => void },
): Promise<EndedSession & { plan: ProbePlan }> {
  let plan: ProbePlan = { calls: named ?? [], skipped: [], refused: [] };
  const ended = await measureServer(launch, async (client) => {
    if (named) {
      plan.calls = named.filter(({ tool }) => !client.barOn(tool));
      return named;
    }
    const planned = await planCalls(client.callableTools, saved);
    for (const { tool, refusal } of planned.saved)
      if (refusal) onNote(`The saved call to ${tool} ${riskOf(refusal)}: ${refusal}.`);
    plan = { ...planned, calls: callsOf(planned) };
    return plan.calls;
  });
  return { ...ended, plan };
}

export function uncheckedCeilings(side: Side, calls: readonly Call[], limits: Limits): string[] {
  const unanswered = calls.filter((call) => !isAnswered(call));
  return [
    side.servers[0]?.cutShort,
    limits.maxResult && calls.length === 0 && 'No call was made. Name one with --call.',
    ...(limits.maxResult ? new Set(unanswered.map(({ tool }) => `${tool} gave no result.`)) : []),
  ].flatMap((why) => (why ? `The ceiling could not be checked. ${why}` : []));
}
