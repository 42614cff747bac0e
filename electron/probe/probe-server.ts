import type { Limits } from '../../shared/compare/limits';
import { isAnswered } from '../../shared/compare/pair-repeats';
import type { Side } from '../../shared/compare/side';
import type { Call } from '../../shared/measure/report';
import type { ToolDefinition } from '../../shared/protocol/tool';
import { draftProbe, toolsToPlan, type CallList, type ProbeDraft } from '../../shared/replay/call-list';
import { assertValuesUsed } from '../../shared/safety/needs-text';
import type { GivenValues, PlannedCall, ProbePlan } from '../../shared/safety/probe-plan';
import { riskOf } from '../../shared/safety/safe-call';
import { measureServer, type EndedSession, type Launch } from '../client/with-server';
import { planProbe } from '../schemas/plan-probe';

/** What a probe calls, in the window and the terminal: the server's list, and a call for each tool that it lacks. */
export async function planCalls(tools: ToolDefinition[], list: CallList): Promise<ProbeDraft> {
  return draftProbe(tools, list, await planProbe(toolsToPlan(tools, list.calls), { values: list.values }));
}

interface ProbeRequest {
  /** These take the place of all others. */
  named?: PlannedCall[];
  list: CallList;
  /** Laid over the list's. Each must have a use. */
  values: GivenValues;
  /** The tools that the user always allows on this server. */
  consented: string[];
  onNote: (line: string) => void;
}

export async function probeServer(
  launch: Launch,
  request: ProbeRequest,
): Promise<EndedSession & { plan: ProbePlan }> {
  const { named, list, values } = request;
  let plan: ProbePlan = { calls: named ?? [], skipped: [], refused: [], needs: [], unused: [] };
  const ended = await measureServer(launch, async (client) => {
    if (named) {
      plan.calls = named.filter(({ tool }) => !client.barOn(tool));
      return named;
    }
    const draft = await planCalls(client.callableTools, { ...list, values: { ...list.values, ...values } });
    assertValuesUsed(draft, values);
    plan = unattendedPlan(draft, request);
    return plan.calls;
  });
  return { ...ended, plan };
}

/** Nobody can be asked here, so a call that needs consent is left out. */
function unattendedPlan(draft: ProbeDraft, { consented, onNote }: ProbeRequest): ProbePlan {
  const plan: ProbePlan = { ...draft, calls: [] };
  for (const { tool, argumentsJson, on, source, refusal, isUnlisted } of draft.calls) {
    if (!on) plan.skipped.push({ tool, reason: 'it is switched off in the list' });
    else if (isUnlisted) plan.skipped.push({ tool, reason: 'it has a saved call, but is not listed' });
    else if (refusal && source !== 'saved' && !consented.includes(tool))
      plan.refused.push({ tool, reason: refusal });
    else {
      if (refusal) onNote(`The saved call to ${tool} ${riskOf(refusal)}: ${refusal}.`);
      plan.calls.push({ tool, argumentsJson });
    }
  }
  return plan;
}

export function uncheckedCeilings(side: Side, calls: readonly Call[], limits: Limits): string[] {
  const unanswered = calls.filter((call) => !isAnswered(call));
  return [
    side.servers[0]?.cutShort,
    limits.maxResult && calls.length === 0 && 'No call was made. Name one with --call.',
    ...(limits.maxResult ? new Set(unanswered.map(({ tool }) => `${tool} gave no result.`)) : []),
  ].flatMap((why) => (why ? `The ceiling could not be checked. ${why}` : []));
}
