import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../shared/errors';
import { newestFirst, packSessions, type ListedSession } from '../../shared/measure/session-list';
import { recordingPath } from '../files/paths';
import { CutHeaderError } from '../recording/read-header';
import { RecordingReader } from '../recording/reader';
import { RecordingFiles } from '../sessions/recording-files';
import { SessionDigests } from '../sessions/session-digests';
import { sessionIdOf, SessionsFolder, tryStat } from '../sessions/sessions-folder';
import { BaselineFiles } from './baseline-files';
import { HistoryFollower } from './follow-history';
import type { OnLibraryEvent } from './library-procedures';
import { SessionPool, throttle, type PooledSession } from './session-pool';
import { watchSessions } from './watch-sessions';

type Use<Result> = (pooled: PooledSession) => Result | Promise<Result>;

const LIST_PAUSE_MS = 250;
const SUMMARY_PAUSE_MS = 50;
/** Without a cache the first listing can take long. What it finds later comes as events. */
const FIRST_LIST_MS = 600;
/** A longer list is first shown as it was cached, and then corrected by events. */
const SHORT_LIST = 200;
/** The window draws it meanwhile, and needs the processor. */
const FIRST_PAINT_MS = 300;
const HEADER_WAIT_MS = 500;

/** All the sessions that the window can see, kept up to date. The worker's handlers ask it. */
export class SessionLibrary {
  readonly baselines = new BaselineFiles();
  private readonly files = new RecordingFiles();
  readonly digests = new SessionDigests((id, use) => this.pool.read(id, recordingPath(id), use), this.files);
  readonly history: HistoryFollower;
  private readonly pool: SessionPool;
  private readonly folder: SessionsFolder;
  private readonly externals = new Map<string, { path: string; summary?: ListedSession }>();
  private readonly touched = new Set<string>();
  private readonly unannounced = new Set<string>();
  private readonly announceList: () => void;
  private sorted?: ListedSession[];
  private packed?: { of: ListedSession[]; text: string };
  private scanning?: Promise<void>;

  constructor(emit: OnLibraryEvent) {
    this.history = new HistoryFollower(() => emit('historyChanged', null));
    this.announceList = throttle(LIST_PAUSE_MS, () => {
      const ids = [...this.unannounced];
      this.unannounced.clear();
      const changed = ids.flatMap((id) => this.summaryOf(id) ?? []);
      emit('sessionsChanged', { changed, removed: ids.filter((id) => !this.summaryOf(id)) });
    });
    this.pool = new SessionPool((session) => {
      emit('sessionChanged', { session });
      this.summariseSoon(session);
    });
    this.folder = new SessionsFolder(
      (path) => this.pool.read(sessionIdOf(path)!, path, (session) => session.summary()),
      (id) => this.noteChange(id),
      this.files,
    );
    const poll = (): void => {
      this.pool.refresh();
      this.scan().catch(() => undefined);
    };
    watchSessions((id) => {
      this.pool.refresh(id);
      this.summariseSoon(id);
    }, poll);
    // The window is about to ask.
    void this.folder.load().then(() => {
      this.sorted = undefined;
      this.packedSummaries();
    });
  }

  async list(): Promise<ListedSession[]> {
    await this.folder.load();
    if (this.summaries().length > SHORT_LIST)
      setTimeout(() => void this.scan().catch(() => undefined), FIRST_PAINT_MS);
    else await Promise.race([this.scan(), sleep(FIRST_LIST_MS, null, { ref: false })]);
    return this.summaries();
  }

  /** Answers at once, from as much of a large file as has been read. */
  use<Result>(id: string, use: Use<Result>): Promise<Result> {
    return this.lend(id, true, use);
  }

  /** Waits until the whole file has been read. */
  useWhole<Result>(id: string, use: Use<Result>): Promise<Result> {
    return this.lend(id, false, use);
  }

  /** The id of the session in a file. An outside file's id comes from its path, so it is nobody else's. */
  async openFile(given: string): Promise<string> {
    new RecordingReader(given).close();
    const path = realpathSync(given);
    const local = sessionIdOf(basename(path));
    if (local && tryStat(recordingPath(local)) && realpathSync(recordingPath(local)) === path) return local;
    const id = `file:${createHash('sha256').update(path).digest('hex').slice(0, 12)}`;
    if (!this.externals.has(id)) this.externals.set(id, { path });
    await this.use(id, () => this.summariseExternal(id));
    return id;
  }

  private async lend<Result>(id: string, partial: boolean, use: Use<Result>): Promise<Result> {
    const path = this.pathOf(id);
    if (!this.pool.peek(id) && (id !== basename(id) || !tryStat(path))) {
      throw new InputError(`Session ${id} has no recording. It may have been moved or deleted.`);
    }
    // A recorder creates its file a moment before it writes the header.
    for (const deadline = Date.now() + HEADER_WAIT_MS; ; await sleep(10)) {
      try {
        return await this.pool.show(id, path, partial, use);
      } catch (error) {
        if (!(error instanceof CutHeaderError) || Date.now() > deadline) throw error;
      }
    }
  }

  /** Drops a deleted session, or an outside file, from the list. */
  async forget(id: string): Promise<void> {
    this.pool.forget(id);
    if (this.externals.delete(id)) this.noteChange(id);
    else await this.folder.update(id);
  }

  isExternal(id: string): boolean {
    return this.externals.has(id);
  }

  /** As last seen, without looking at the folder again. Newest first. */
  summaries(): ListedSession[] {
    return (this.sorted ??= [
      ...this.folder.summaries().filter((summary) => !summary.discoveryOnly),
      ...[...this.externals.values()].flatMap(({ summary }) => summary ?? []),
    ].sort(newestFirst));
  }

  packedSummaries(): string {
    const summaries = this.summaries();
    if (this.packed?.of !== summaries) this.packed = { of: summaries, text: packSessions(summaries) };
    return this.packed.text;
  }

  pathOf(id: string): string {
    return this.externals.get(id)?.path ?? recordingPath(id);
  }

  /** Undefined unless it is listed. */
  private summaryOf(id: string): ListedSession | undefined {
    const local = this.folder.summaryOf(id);
    return local?.discoveryOnly ? undefined : (local ?? this.externals.get(id)?.summary);
  }

  private noteChange(id: string): void {
    this.sorted = undefined;
    this.unannounced.add(id);
    this.announceList();
  }

  private scan(): Promise<void> {
    return (this.scanning ??= this.folder.scan().finally(() => (this.scanning = undefined)));
  }

  private summariseSoon(id: string): void {
    this.touched.add(id);
    this.summariseTouched();
  }

  private readonly summariseTouched = throttle(SUMMARY_PAUSE_MS, () => {
    for (const id of this.touched) {
      if (this.externals.has(id)) this.summariseExternal(id);
      else void this.folder.update(id);
    }
    this.touched.clear();
  });

  private summariseExternal(id: string): void {
    const external = this.externals.get(id);
    const session = this.pool.peek(id);
    if (!external || !session) return;
    external.summary = { ...session.summary(), id, external: true };
    this.noteChange(id);
  }
}
