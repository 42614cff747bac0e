import { basename } from 'node:path';
import { parseBaseline } from '../../shared/baseline/parse-baseline';
import { sideOfBaseline, sideOfSession, type Side } from '../../shared/compare/side';
import { isGateText, parseGate } from '../../shared/gate/parse-gate';
import type { Call } from '../../shared/measure/report';
import { RECORDING_FORMAT } from '../../shared/recording/records';
import { callDetails } from '../sessions/findings/call-details';
import { rootOf } from '../gate/measure-gate';
import { RECORDING_EXTENSION } from '../files/paths';
import { besideGate, countedAsGate, sideOfGateFile, type PlacedGate } from './gate-side';
import { argumentsIn, withSession, type OpenSession } from '../sessions/open-session';
import { readTextFile } from '../files/read-text-file';
import { resolveSession } from '../sessions/resolve-session';
import { readPart, readRow, readWholeRow } from '../sessions/stored-row';

const OPENING = `{"format":"${RECORDING_FORMAT}"`;

/** By its content. The extension decides only for a file that ends before that could tell. */
export function isRecording(path: string): boolean {
  const start = readPart(path, 0, OPENING.length).toString();
  return start === OPENING || (OPENING.startsWith(start) && path.endsWith(RECORDING_EXTENSION));
}

/** What becomes a side once it is known whether it faces a gate file. */
export interface SideSource {
  gate?: PlacedGate;
  side(facing?: PlacedGate): Side | Promise<Side>;
}

export const sourceOfBaseline = (side: Side): SideSource => ({
  side: (facing) => (facing ? besideGate(side) : side),
});

/**
 * Reads a baseline or a gate file.
 * @throws InputError
 */
export function sourceOfDocument(path: string, name = basename(path)): SideSource {
  const text = readTextFile(path);
  if (!isGateText(text)) return sourceOfBaseline(sideOfBaseline(parseBaseline(text, path), name));
  const gate = { path, gate: parseGate(text, path), root: rootOf(path) };
  return { gate, side: (facing) => sideOfGateFile(gate, !facing) };
}

/** The side outlives the open session: it reads the bodies that it is asked about from the file. */
export function sideOfOpenSession(session: OpenSession, facing?: PlacedGate): Side {
  const detailOf = callDetails(session);
  const side = sideOfSession(session.report(), session.calls(), {
    argumentsOf: ({ requestRow }) => {
      const request = readRow(session, requestRow!);
      return request && argumentsIn(request);
    },
    detailOf: (call) => detailOf(call as Call),
    replyOf: ({ resultRow }) => (typeof resultRow === 'number' ? readWholeRow(session, resultRow) : null),
  });
  return facing ? countedAsGate(side, session, facing) : side;
}

export async function sidesOf(a: SideSource, b: SideSource): Promise<[Side, Side]> {
  return [await a.side(b.gate), await b.side(a.gate)];
}

async function sourceOfReference(reference: string): Promise<SideSource> {
  const path = await resolveSession(reference);
  if (!isRecording(path)) return sourceOfDocument(path);
  return {
    side: (facing) => withSession(path, (session) => sideOfOpenSession(session, facing)),
  };
}

/**
 * Each of `a` and `b` is a SESSION, a baseline or a gate file.
 * @throws InputError
 */
export async function loadSides(a: string, b: string): Promise<[Side, Side]> {
  return sidesOf(await sourceOfReference(a), await sourceOfReference(b));
}
