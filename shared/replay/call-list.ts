import type { ToolDefinition } from '../protocol/tool';
import type { GivenValues, PlannedCall, ProbePlan } from '../safety/probe-plan';
import { callKey, planReplay } from './plan-replay';

/**
 * Who wrote a call. A `probe` call is derived afresh by each plan. One that was made by `hand` needs consent if it
 * may write. A `saved` one was written for the list, and a probe makes it as it stands.
 */
export const CALL_SOURCES = ['probe', 'hand', 'saved'] as const;

export interface ListedCall extends PlannedCall {
  id: string;
  on: boolean;
  source: (typeof CALL_SOURCES)[number];
}

/** A server's one list: what a probe makes, a restart repeats and an exported gate file holds. */
export interface CallList {
  calls: ListedCall[];
  values: GivenValues;
}

export interface JudgedCall extends ListedCall {
  /** Why the safe-call rule would not make it. */
  refusal?: string;
  /** The server does not list its tool. */
  isUnlisted?: boolean;
}

/** The list, brought up to date with the server's tools, and the tools that are not in it. */
export interface ProbeDraft extends Omit<ProbePlan, 'calls'>, CallList {
  calls: JudgedCall[];
}

/** A tool's saved calls take the place of its automatic one, unless the list has that already. */
export function toolsToPlan(tools: ToolDefinition[], calls: ListedCall[]): ToolDefinition[] {
  const [saved, planned] = (['saved', 'probe'] as const).map(
    (source) => new Set(calls.filter((call) => call.source === source).map(({ tool }) => tool)),
  );
  return tools.filter(({ name }) => !saved!.has(name) || planned!.has(name));
}

/** `plan` is that of `toolsToPlan`. Calls keep their places, and new ones come last. */
export function draftProbe(tools: ToolDefinition[], list: CallList, plan: ProbePlan): ProbeDraft {
  const derived = new Map(plan.calls.map(({ tool, argumentsJson }) => [tool, argumentsJson]));
  const kept = list.calls.flatMap((call) => {
    const argumentsJson = call.source === 'probe' ? derived.get(call.tool) : call.argumentsJson;
    return argumentsJson === undefined ? [] : { ...call, argumentsJson };
  });
  const [keys, ids] = [new Set(kept.map(callKey)), new Set(kept.map(({ id }) => id))];
  const added = plan.calls
    .filter((call) => !keys.has(callKey(call)))
    .map((call): ListedCall => {
      let id = `probe ${call.tool}`;
      while (ids.has(id)) id += '+';
      return { ...call, id, on: true, source: 'probe' };
    });
  const calls = judgeCalls([...kept, ...added], tools);
  const called = new Set(calls.map(({ tool }) => tool));
  const isLeftOut = ({ tool }: { tool: string }): boolean => !called.has(tool);
  return {
    ...plan,
    calls,
    values: list.values,
    skipped: plan.skipped.filter(isLeftOut),
    refused: plan.refused.filter(isLeftOut),
  };
}

function judgeCalls(calls: ListedCall[], tools: ToolDefinition[]): JudgedCall[] {
  const listed = new Set(tools.map(({ name }) => name));
  const refusals = new Map(planReplay(calls, tools).refused.map(({ id, reason }) => [id, reason]));
  return calls.map((call) => ({
    ...call,
    refusal: refusals.get(call.id),
    isUnlisted: !listed.has(call.tool),
  }));
}

/** Of `earlier`, those that `calls` lacks, by identity of tool and arguments. */
export function callsNotIn<Call extends PlannedCall>(calls: PlannedCall[], earlier: Call[]): Call[] {
  const keys = new Set(calls.map(callKey));
  return earlier.filter((call) => !keys.has(callKey(call)));
}
