import { serialiseSize, type Limits, type Size } from '../../shared/compare/limits';
import { FailureError, InputError } from '../../shared/errors';
import { previewOf } from '../../shared/gate/check-calls';
import { NOTE_TITLES, serialiseGate, type Gate, type GateNotes } from '../../shared/gate/gate-file';
import { replaceGate } from '../../shared/gate/merge-gates';
import { countOf, formatExactBytes } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import type { OpenSession } from '../sessions/open-session';
import { writeAtomically } from '../files/write-atomically';
import { gateOfSession } from './gate-of-session';
import type { GatePlan } from './run-gate';

/** Writes the gate file from a finished run, and gives it with the text to print. `ceilings` replace the file's. */
export async function updateGate(
  session: OpenSession,
  { path, root, existing, calls }: GatePlan,
  ceilings: Pick<Limits, 'maxResult' | 'maxDeclared'>,
): Promise<{ gate: Gate; summary: string }> {
  // Dropping a call that the user named would weaken the gate unnoticed.
  for (const call of calls ? session.calls() : []) {
    const { tool, argumentsMasked, outcome } = call;
    if (argumentsMasked) {
      throw new InputError(
        `The arguments of ${tool} ${previewOf(session.argumentsOf(call) ?? '')} hold a secret, so ${path} was not written. Give it to the server with --env, or leave that call out.`,
      );
    }
    if (outcome === 'cancelled' || outcome === 'unanswered') {
      throw new FailureError(
        `${tool} gave no result, so ${path} was not written. Raise --call-timeout, or leave that call out.`,
      );
    }
  }
  const { gate: measured, notes } = await gateOfSession(session, root, { written: calls });
  const gate = existing ? replaceGate(existing, measured).gate : measured;
  gate.limits = {
    ...gate.limits,
    max_result: written(ceilings.maxResult) ?? gate.limits?.max_result,
    max_declared: written(ceilings.maxDeclared) ?? gate.limits?.max_declared,
  };
  const text = serialiseGate(gate);
  // Left alone, a hand-edited file keeps its comments.
  const unchanged = existing !== undefined && serialiseGate(existing) === text;
  if (!unchanged) await writeAtomically(path, text);

  const figures = `${countOf(gate.calls.length, 'call')}, ${countOf(gate.tools.length, 'tool')}, ${formatExactBytes(gate.declaredBytes)} declared`;
  const lines = [
    `${unchanged ? `${path} is up to date` : `Wrote ${path}`}: ${figures}.`,
    ...noteLines(notes),
  ];
  if (gate.calls.length === 0)
    lines.push(`It guards the tool list alone. Add calls with --update --call 'TOOL={json}'.`);
  return { gate, summary: `${lines.map(revealInline).join('\n')}\n` };
}

function written(size: Size | undefined): number | string | undefined {
  return size?.unit === 'tokens' ? serialiseSize(size) : size?.amount;
}

function noteLines(notes: GateNotes): string[] {
  return (Object.keys(NOTE_TITLES) as (keyof GateNotes)[]).flatMap((kind) =>
    notes[kind].length > 0
      ? ['', NOTE_TITLES[kind], ...notes[kind].map(({ tool, reason }) => `  ${tool}: ${reason}`)]
      : [],
  );
}
