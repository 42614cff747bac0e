import { basename } from 'node:path';
import { parseBaseline } from '../../shared/baseline/parse-baseline';
import { sideOfBaseline, sideOfSession, type Side } from '../../shared/compare/side';
import { RECORDING_FORMAT } from '../../shared/recording/records';
import { RECORDING_EXTENSION } from '../paths';
import { ReadableFile } from '../recording/readable-file';
import { argumentsIn, withSession, type OpenSession } from './open-session';
import { readTextFile } from './read-text-file';
import { resolveSession } from './resolve-session';
import { tryStat } from './sessions-folder';

const OPENING = `{"format":"${RECORDING_FORMAT}"`;

function readPart(path: string, offset: number, length: number): Buffer {
  const file = new ReadableFile(path);
  try {
    return file.read(offset, length);
  } finally {
    file.close();
  }
}

/** By its content. The extension decides only for a file that ends before that could tell. */
export function isRecording(path: string): boolean {
  const start = readPart(path, 0, OPENING.length).toString();
  return start === OPENING || (OPENING.startsWith(start) && path.endsWith(RECORDING_EXTENSION));
}

export function loadBaselineSide(path: string, name = basename(path)): Side {
  return sideOfBaseline(parseBaseline(readTextFile(path), path), name);
}

/** The side outlives the open session: it reads the few arguments that are shown from the file. */
export function sideOfOpenSession(session: OpenSession): Side {
  return sideOfSession(session.report(), session.calls(), ({ requestRow }) => {
    const { offset, stored, cutAt } = session.fold.rows.location(requestRow);
    if (stored === 0 || !tryStat(session.path)) return null;
    return argumentsIn(readPart(session.path, offset, cutAt ?? stored));
  });
}

/**
 * `reference` is a SESSION or a baseline file.
 * @throws InputError
 */
export async function loadSide(reference: string): Promise<Side> {
  const path = await resolveSession(reference);
  return isRecording(path) ? withSession(path, sideOfOpenSession) : loadBaselineSide(path);
}
