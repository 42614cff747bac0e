// The figures in the home folder's `history/`, spread over files so that one busy conversation rewrites little.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../shared/errors';
import { dropCache } from '../files/cache-file';
import { describeFileError } from '../files/file-error';
import { homeFolder } from '../files/paths';
import { UpdateQueue } from '../files/stored-file';
import { writeAtomically } from '../files/write-atomically';
import { readsTranscripts } from '../settings/settings';
import { formatHistoryFile, parseHistoryFile } from './history-file';
import { mergeAccountLists, type Reading } from './reading';

/** Part of the format: a transcript's figures are in the file that the hash of its path names. */
const PARTS = 64;

export const historyFolder = (): string => join(homeFolder(), 'history');

/** Changes whenever the file does. Empty if there is none. */
export function stampOf(path: string, stats = statSync(path, { throwIfNoEntry: false })): string {
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : '';
}

class Part {
  readings = new Map<string, Reading>();
  readonly unsaved = new Set<string>();
  private stamp = '';

  constructor(private readonly number: number) {}

  get path(): string {
    return join(historyFolder(), `${String(this.number).padStart(2, '0')}.json`);
  }

  /** Takes in what another process has saved or erased, and says whether there was any. */
  load(): boolean {
    let stamp: string, text: string | undefined;
    try {
      stamp = stampOf(this.path);
      if (stamp === this.stamp) return false;
      text = stamp === '' ? undefined : readFileSync(this.path, 'utf8');
    } catch (error) {
      throw new InputError(`Cannot read ${this.path}: ${describeFileError(error)}.`);
    }
    const saved = text === undefined ? [] : parseHistoryFile(text, this.path);
    const readings = new Map(saved.map((reading) => [reading.path, reading]));
    for (const path of this.unsaved) {
      const own = this.readings.get(path)!;
      readings.set(path, {
        ...own,
        accounts: mergeAccountLists(readings.get(path)?.accounts ?? [], own.accounts),
      });
    }
    [this.readings, this.stamp] = [readings, stamp];
    return true;
  }

  async write(): Promise<void> {
    await writeAtomically(this.path, formatHistoryFile([...this.readings.values()]), { mode: 0o600 });
    this.stamp = stampOf(this.path);
    this.unsaved.clear();
  }
}

const emptyParts = (): Part[] => Array.from({ length: PARTS }, (_, number) => new Part(number));

/** One job at a time: its caller awaits each. */
export class HistoryStore {
  /** Rises with every change. */
  changes = 0;
  private parts = emptyParts();
  private readonly updates = new UpdateQueue();

  all(): Reading[] {
    return this.parts.flatMap(({ readings }) => [...readings.values()]);
  }

  isEmpty(): boolean {
    return this.parts.every(({ path }) => stampOf(path) === '');
  }

  get(path: string): Reading | undefined {
    return this.partOf(path).readings.get(path);
  }

  set(reading: Reading): void {
    const part = this.partOf(reading.path);
    part.readings.set(reading.path, reading);
    part.unsaved.add(reading.path);
    this.changes++;
  }

  /** @throws InputError for a file that is damaged or newer */
  load(): void {
    for (const part of this.parts) if (part.load()) this.changes++;
  }

  /** Reads before it writes, so it loses no other process's figures and replaces no damaged file. */
  async save(): Promise<void> {
    if (this.parts.every(({ unsaved }) => unsaved.size === 0)) return;
    await this.updates.add(async () => {
      // Another process may have turned reading off, and erased, since this one began.
      if (!readsTranscripts()) this.forget();
      this.load();
      const changed = this.parts.filter(({ unsaved }) => unsaved.size > 0);
      if (changed.length > 0) await mkdir(historyFolder(), { recursive: true, mode: 0o700 });
      const writes = await Promise.allSettled(changed.map((part) => part.write()));
      const failed = writes.find((write) => write.status === 'rejected');
      if (failed) throw failed.reason;
    });
  }

  async erase(): Promise<void> {
    await this.updates.add(() =>
      rm(historyFolder(), { recursive: true, force: true }).catch((error: unknown) => {
        throw new InputError(`Cannot erase ${historyFolder()}: ${describeFileError(error)}.`);
      }),
    );
    await dropCache('overview');
    this.forget();
  }

  private forget(): void {
    this.parts = emptyParts();
    this.changes++;
  }

  private partOf(path: string): Part {
    return this.parts[createHash('sha256').update(path).digest()[0]! % PARTS]!;
  }
}
