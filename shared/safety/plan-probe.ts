import { requiresTask } from '../protocol/task-support';
import { isObject, type ToolDefinition } from '../protocol/tool';
import { schemaComplaint } from './check-schema';
import { deriveArguments } from './derive-arguments';
import type { ProbePlan } from './probe-plan';
import { judgeTool } from './safe-call';

export const MAX_AUTOMATIC_CALLS = 12;

/** Puts each tool, in declared order, among the calls, the skipped or the refused. */
export function planProbe(tools: ToolDefinition[]): ProbePlan {
  const plan: ProbePlan = { calls: [], skipped: [], refused: [] };
  for (const [name, definitions] of groupByName(tools)) {
    const refusal = definitions.map(judgeTool).find((verdict) => !verdict.allowed);
    if (refusal) {
      plan.refused.push({ tool: name, reason: refusal.reason });
    } else if (plan.calls.length === MAX_AUTOMATIC_CALLS) {
      plan.skipped.push({ tool: name, reason: `a probe makes at most ${MAX_AUTOMATIC_CALLS} calls` });
    } else {
      const choice = chooseArguments(definitions[0]!);
      if ('reason' in choice) plan.skipped.push({ tool: name, ...choice });
      else plan.calls.push({ tool: name, ...choice });
    }
  }
  return plan;
}

/** A name that is declared twice is called once, and only if both definitions are allowed. */
function groupByName(tools: ToolDefinition[]): Map<string, ToolDefinition[]> {
  const groups = new Map<string, ToolDefinition[]>();
  for (const tool of tools) {
    if (!groups.has(tool.name)) groups.set(tool.name, []);
    groups.get(tool.name)!.push(tool);
  }
  return groups;
}

function chooseArguments(tool: ToolDefinition): { argumentsJson: string } | { reason: string } {
  if (requiresTask(tool)) return { reason: 'it runs only as a task' };
  const schema = isObject(tool.inputSchema) ? tool.inputSchema : {};
  const { values, missing } = deriveArguments(schema);
  if (missing.length > 0)
    return { reason: `it needs a value for ${missing.map((name) => `"${name}"`).join(', ')}` };
  const complaint = schemaComplaint(schema, values);
  return complaint
    ? { reason: `arguments were derived, but ${complaint}` }
    : { argumentsJson: JSON.stringify(values) };
}
