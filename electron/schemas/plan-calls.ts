import { groupBy } from '../../shared/collections';
import { messageOf } from '../../shared/errors';
import { isObject, requiresTask, type ToolDefinition } from '../../shared/protocol/tool';
import { deriveArguments, type Ask, type Derived } from '../../shared/safety/derive-arguments';
import { singularOf } from '../../shared/safety/given-values';
import type { GivenValues, Need, ProbePlan } from '../../shared/safety/probe-plan';
import { judgeTool } from '../../shared/safety/safe-call';
import { isSlight } from '../../shared/safety/schema-size';
import { compileSchema } from './compile-schema';

/** Past any real server's number of reading tools. */
const MAX_CALLS = 500;
/** For a whole list. After it, only slight schemas are checked, and for as long again. */
const BUDGET_MS = 4000;
const COMPLAINT_LENGTH = 200;

export interface PlanOptions {
  values?: GivenValues;
  maxCalls?: number;
}

/** Puts each tool, in declared order, among the calls, the skipped or the refused. */
export function planCalls(
  tools: ToolDefinition[],
  { values = {}, maxCalls = MAX_CALLS }: PlanOptions = {},
): ProbePlan {
  const started = performance.now();
  const { calls, skipped, refused }: Omit<ProbePlan, 'needs' | 'unused'> = {
    calls: [],
    skipped: [],
    refused: [],
  };
  const asks: (Ask & { tool: string })[] = [];
  // A name that is declared twice is called once, and only if both definitions are allowed.
  for (const [tool, definitions] of groupBy(tools, ({ name }) => name)) {
    const refusal = definitions.map(judgeTool).find((verdict) => !verdict.allowed);
    if (refusal) {
      refused.push({ tool, reason: refusal.reason });
    } else if (calls.length === maxCalls) {
      skipped.push({ tool, reason: `a probe makes at most ${maxCalls} calls` });
    } else {
      const { asks: own, ...choice } = chooseArguments(definitions[0]!, values, performance.now() - started);
      for (const ask of own) asks.push({ ...ask, tool });
      if ('reason' in choice) skipped.push({ tool, ...choice });
      else calls.push({ tool, ...choice });
    }
  }

  // A list is asked for under its singular, where another tool needs that.
  const required = asks.filter(({ isRequired }) => isRequired);
  const singles = new Set(required.filter(({ type }) => type !== 'array').map(({ name }) => name));
  const lists = new Set(required.map(({ name }) => name).filter((name) => !singles.has(name)));
  const askedAs = (name: string): string =>
    lists.has(name) && singles.has(singularOf(name)) ? singularOf(name) : name;
  for (const entry of skipped) entry.missing &&= [...new Set(entry.missing.map(askedAs))];
  const needs = Array.from(
    groupBy(required, ({ name }) => askedAs(name)),
    ([name, group]): Need => {
      const { type, description } = group.find((ask) => ask.name === name)!;
      const isGuessed = group.every((ask) => ask.isGuessed);
      return { name, type, description, isGuessed, tools: [...new Set(group.map(({ tool }) => tool))] };
    },
  ).sort((a, b) => b.tools.length - a.tools.length);
  const taken = new Set(asks.flatMap(({ name, key }) => [name, key]));
  const unused = Object.keys(values).filter((key) => values[key] && !taken.has(key));
  return { calls, skipped, refused, needs, unused };
}

function chooseArguments(tool: ToolDefinition, values: GivenValues, spentMs: number): Derived {
  if (requiresTask(tool)) return { reason: 'it runs only as a task', asks: [] };
  if (spentMs > 2 * BUDGET_MS || (spentMs > BUDGET_MS && !isSlight(tool.inputSchema)))
    return { reason: 'the schemas before it used up the time for checking', asks: [] };
  const derived = deriveArguments(tool, values);
  if ('reason' in derived) return derived;
  const complaint = schemaComplaint(tool.inputSchema, JSON.parse(derived.argumentsJson));
  return complaint
    ? { reason: `arguments were derived, but ${complaint.slice(0, COMPLAINT_LENGTH)}`, asks: derived.asks }
    : derived;
}

/** Why `value` cannot be shown to fit, or undefined if it fits. */
function schemaComplaint(schema: unknown, value: unknown): string | undefined {
  try {
    const error = compileSchema(isObject(schema) ? schema : {})(value).at(-1);
    return error && `its schema rejects them: arguments${error.instancePath} ${error.message}`;
  } catch (error) {
    return `they cannot be checked: ${messageOf(error)}`;
  }
}
