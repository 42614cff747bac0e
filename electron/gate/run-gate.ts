import { existsSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { Side } from '../../shared/compare/side';
import { findUnchecked } from '../../shared/gate/check-calls';
import type { Gate, GateCall } from '../../shared/gate/gate-file';
import { addCalls } from '../../shared/gate/merge-gates';
import { parseGate } from '../../shared/gate/parse-gate';
import type { RootFolder } from '../../shared/gate/root-folder';
import { skipNotes, type PlannedCall } from '../../shared/safety/probe-plan';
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
}

/** The file's calls, if there is a file, and those that are `named`. */
export function planGate(path: string, named?: PlannedCall[]): GatePlan {
  const existing = existsSync(path) ? parseGate(readTextFile(path), path) : undefined;
  const root = rootOf(path);
  const added = named?.map(({ tool, argumentsJson }) => ({
    tool,
    argumentsJson: root.nameFolder(argumentsJson),
  }));
  return { path, root, existing, calls: existing ? addCalls(existing.calls, added ?? []) : added };
}

export function runGate(
  launch: Launch,
  { calls, root }: GatePlan,
  onNote: (line: string) => void,
): Promise<EndedSession> {
  return measureServer(launch, async ({ callableTools }) => {
    if (calls)
      return calls.map(({ tool, argumentsJson }) => ({ tool, argumentsJson: root.expand(argumentsJson) }));
    const plan = await planProbe(callableTools);
    for (const line of skipNotes(plan)) onNote(line);
    return plan.calls;
  });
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
