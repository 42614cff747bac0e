import { readdirSync, statSync, type Stats } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../shared/errors';
import { describeFileError, errorCode } from '../files/file-error';
import { RECORDING_EXTENSION, recordingPath, sessionsFolder } from '../files/paths';

export interface FileStamp {
  size: number;
  mtimeMs: number;
  ctimeMs: number;
  isFile: boolean;
}

/** A file that changed this lately may be live. */
const RECENT_MS = 60_000;
/** Within this, a folder can change again and keep its time. */
const COARSEST_CLOCK_MS = 3000;
/** So many of the other files are looked at each time, in turn, for changes that no watcher reports. */
export const FILES_IN_TURN = 200;
const FILES_AT_A_STRETCH = 1000;

/** Undefined for a file that is not a recording by its name. */
export function sessionIdOf(fileName: string): string | undefined {
  return (
    (fileName.endsWith(RECORDING_EXTENSION) && fileName.slice(0, -RECORDING_EXTENSION.length)) || undefined
  );
}

export function tryStat(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** The size and time of each file in the sessions folder. Only the first look goes to every file. */
export class RecordingFiles {
  private readonly stamps = new Map<string, FileStamp>();
  private inTurn = this.stamps.keys();
  /** The folder's own time when it was last listed, unless that was recent then. */
  private listedAt?: number;
  private lastLook: Promise<unknown> = Promise.resolve();

  /** By session id. @throws InputError */
  look(): Promise<ReadonlyMap<string, FileStamp>> {
    const look = this.lastLook.then(() => this.lookNow());
    this.lastLook = look.catch(() => undefined);
    return look;
  }

  lookAt(id: string): FileStamp | undefined {
    const stats = tryStat(recordingPath(id));
    if (!stats) return void this.stamps.delete(id);
    const { size, mtimeMs, ctimeMs } = stats;
    this.stamps.set(id, { size, mtimeMs, ctimeMs, isFile: stats.isFile() });
    return this.stamps.get(id);
  }

  private async lookNow(): Promise<ReadonlyMap<string, FileStamp>> {
    const due = new Set(this.nextInTurn());
    const recent = Date.now() - RECENT_MS;
    for (const [id, { mtimeMs }] of this.stamps) if (mtimeMs > recent) due.add(id);
    const changedAt = tryStat(sessionsFolder())?.ctimeMs ?? Infinity;
    if (changedAt !== this.listedAt) {
      const ids = new Set(readIds());
      for (const id of this.stamps.keys()) if (!ids.has(id)) this.stamps.delete(id);
      for (const id of ids) if (!this.stamps.has(id)) due.add(id);
      this.listedAt = changedAt < Date.now() - COARSEST_CLOCK_MS ? changedAt : undefined;
    }
    let looked = 0;
    for (const id of due) {
      this.lookAt(id);
      if (++looked % FILES_AT_A_STRETCH === 0) await setImmediate();
    }
    return this.stamps;
  }

  private *nextInTurn(): Generator<string> {
    for (let left = Math.min(FILES_IN_TURN, this.stamps.size); left > 0; left--)
      yield this.inTurn.next().value ?? (this.inTurn = this.stamps.keys()).next().value!;
  }
}

function readIds(): string[] {
  try {
    return readdirSync(sessionsFolder()).flatMap((name) => sessionIdOf(name) ?? []);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return [];
    throw new InputError(`Cannot list ${sessionsFolder()}: ${describeFileError(error)}.`);
  }
}
