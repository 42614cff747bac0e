import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Side } from '../../shared/compare/side';
import { findUnchecked } from '../../shared/gate/check-calls';
import type { Gate, GateCall } from '../../shared/gate/gate-file';
import { addCalls } from '../../shared/gate/merge-gates';
import { parseGate } from '../../shared/gate/parse-gate';
import type { RootFolder } from '../../shared/gate/root-folder';
import { assertValuesUsed, describeNeeds } from '../../shared/safety/needs-text';
import { skipNotes, type GivenValues, type PlannedCall } from '../../shared/safety/probe-plan';
import { measureServer, type EndedSession, type Launch } from '../client/with-server';
import { readTextFile } from '../files/read-text-file';
import { planProbe } from '../schemas/plan-probe';
import type { OpenSession } from '../sessions/open-session';
import { rootOf } from './measure-gate';
import { measureSession, sideOfGate } from './side-of-gate';

export interface GatePlan {
  path: string;
  root: RootFolder;
  existing: Gate | undefined;
  /** Undefined for an automatic probe. */
  calls: GateCall[] | undefined;
  /** With any, a probe adds calls for the tools that `calls` lacks. */
  values: GivenValues;
}

/** The file's calls, if there is a file, and those that are `named`. */
export function planGate(path: string, named?: PlannedCall[], values: GivenValues = {}): GatePlan {
  const existing = existsSync(path) ? parseGate(readTextFile(path), path) : undefined;
  const root = rootOf(path);
  const added = named?.map(({ tool, argumentsJson }) => ({
    tool,
    argumentsJson: root.nameFolder(argumentsJson),
  }));
  return { path, root, existing, values, calls: existing ? addCalls(existing.calls, added ?? []) : added };
}

/** Also gives the calls as the file is to hold them, unless they were all automatic. */
export async function runGate(
  launch: Launch,
  { calls: written, root, values }: GatePlan,
  onNote: (line: string) => void,
): Promise<EndedSession & Pick<GatePlan, 'calls'>> {
  let calls = written;
  const ended = await measureServer(launch, async ({ callableTools }) => {
    if (!calls || Object.keys(values).length > 0) {
      const expanded = JSON.parse(root.expand(root.nameFolder(JSON.stringify(values)))) as GivenValues;
      const plan = await planProbe(callableTools, { values: expanded });
      assertValuesUsed(plan, values);
      const called = new Set(calls?.map(({ tool }) => tool));
      const isNew = ({ tool }: { tool: string }): boolean => !called.has(tool);
      const left = { ...plan, skipped: plan.skipped.filter(isNew) };
      for (const line of [...skipNotes(left), ...describeNeeds(left)]) onNote(line);
      if (!calls) return plan.calls;
      const added = plan.calls.filter(isNew);
      calls = [
        ...calls,
        ...added.map((call) => ({ ...call, argumentsJson: root.collapse(call.argumentsJson) })),
      ];
    }
    return calls.map(({ tool, argumentsJson }) => ({ tool, argumentsJson: root.expand(argumentsJson) }));
  });
  return { ...ended, calls };
}

/** The file and the session that made its calls, ready to compare. */
export async function sidesOfGate(
  session: OpenSession,
  file: Gate,
  { path, root }: GatePlan,
): Promise<{ before: Side; after: Side; unchecked: string[] }> {
  const { side, gate } = await measureSession(session, root, file.calls);
  const at = statSync(path).mtime.toISOString();
  const before = sideOfGate(file, { name: basename(path), kind: 'gate', at }, side.info.name);
  return { before, after: side, unchecked: findUnchecked(file, gate) };
}
