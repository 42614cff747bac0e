import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { compareText } from '../../shared/baseline/assemble-baseline';
import { ownHomeRemover } from '../../shared/baseline/shareable';
import { InputError } from '../../shared/errors';
import type { Gate, GateFigures } from '../../shared/gate/gate-file';
import { RootFolder } from '../../shared/gate/root-folder';
import { member, sourceOf, tryOutline, utf8 } from '../../shared/json/outline';
import { canonicalJson } from '../../shared/json/reformat';
import type { Call, SessionReport } from '../../shared/measure/report';
import { describeFileError } from '../library/file-error';
import type { OpenSession } from '../library/open-session';

export function rootOf(gatePath: string): RootFolder {
  const folder = dirname(resolve(gatePath));
  try {
    return new RootFolder(realpathSync(folder), [folder]);
  } catch (error) {
    throw new InputError(`Cannot write ${gatePath}: ${describeFileError(error)}.`);
  }
}

/** The listing and instructions, in an order and with paths that are the same on every run and in every checkout. */
export function measureListing(report: SessionReport, root: RootFolder): Omit<Gate, 'calls'> {
  const removeHome = ownHomeRemover(report.header);
  let declaredBytes = report.declared?.bytes ?? 0;
  const tools = report.tools.flatMap(({ name, bytes, definitionJson }) => {
    if (definitionJson === null) return [];
    const neutral = removeHome(root.neutralise(definitionJson));
    const surplus = utf8(definitionJson).length - utf8(neutral).length;
    declaredBytes -= surplus;
    return { name, bytes: bytes - surplus, definitionJson: canonicalJson(neutral) };
  });
  const instructions = report.instructions ? removeHome(root.neutralise(report.instructions)) : undefined;
  return { declaredBytes, instructions, tools: tools.sort((a, b) => compareText(a.name, b.name)) };
}

/** Each mention of the gate file's folder counts as `${ROOT}` would. */
export function measureCall(session: OpenSession, call: Call, root: RootFolder): GateFigures {
  const { outcome, resultRow, returnedBytes, payloadBytes } = call;
  if (outcome !== 'succeeded') return { outcome };
  const message = (resultRow !== null && session.readMessage(resultRow)) || new Uint8Array();
  const reply = member(tryOutline(message, 3), 'result');
  // A finished task carries the tool's result one level down.
  const result = member(reply, 'content') ? reply : (member(reply, 'result') ?? reply);
  const payloadSurplus = ['content', 'structuredContent']
    .flatMap((key) => member(result, key) ?? [])
    .reduce((sum, span) => sum + root.surplus(sourceOf(message, span)), 0);
  return {
    outcome,
    returned_bytes: returnedBytes - root.surplus(sourceOf(message)),
    payload_bytes: payloadBytes - payloadSurplus,
  };
}
