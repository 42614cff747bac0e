import { realpathSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { InputError } from '../../shared/errors';
import { describeFileError } from '../files/file-error';
import { recordingPath, sessionsFolder } from '../files/paths';
import { ReadableFile } from '../recording/readable-file';
import { endsWithSeal, touchedLately } from '../recording/reader';
import { sweepIndexes } from './index-cache';
import type { SessionDigests } from './session-digests';
import { sessionIdOf, tryStat } from './sessions-folder';

export interface Removed {
  ids: string[];
  bytes: number;
  /** These stay. */
  live: string[];
}

/** @throws InputError, unless the file is a recording in the sessions folder. */
export function localSessionId(path: string): string {
  const id = sessionIdOf(basename(path));
  const folder = sessionsFolder();
  if (id && tryStat(folder) && realpathSync(dirname(path)) === realpathSync(folder)) return id;
  throw new InputError(`${path} is not a recording in ${folder}, and nothing else is ever deleted.`);
}

/** Deletes these recordings from the sessions folder, except the live ones. */
export function removeSessions(ids: string[], dryRun = false): Removed {
  const removed: Removed = { ids: [], bytes: 0, live: [] };
  for (const id of new Set(ids)) {
    const path = recordingPath(id);
    const stats = id === basename(id) ? tryStat(path) : undefined;
    if (!stats?.isFile()) continue;
    if (touchedLately(stats.mtimeMs) && !isSealed(path)) {
      removed.live.push(id);
      continue;
    }
    try {
      if (!dryRun) rmSync(path, { force: true });
    } catch (error) {
      throw new InputError(`Cannot delete ${path}: ${describeFileError(error)}.`);
    }
    removed.ids.push(id);
    removed.bytes += stats.size;
  }
  if (!dryRun && removed.ids.length > 0) sweepIndexes();
  return removed;
}

/** A session's age counts from its last record. A file that cannot be read has no age, and stays. */
export async function pruneSessions(
  source: SessionDigests,
  olderThanMs: number,
  dryRun: boolean,
): Promise<Removed> {
  const { digests } = await source.all();
  const old = digests.filter(({ endedAt }) => endedAt < Date.now() - olderThanMs);
  return removeSessions(old.map(({ id }) => id).sort(), dryRun);
}

function isSealed(path: string): boolean {
  const file = new ReadableFile(path);
  try {
    return endsWithSeal(file);
  } finally {
    file.close();
  }
}
