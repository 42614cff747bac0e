import { setTimeout as sleep } from 'node:timers/promises';
import { sweepIndexes } from '../sessions/index-cache';
import { OpenSession } from '../sessions/open-session';
import { RowQueries } from '../sessions/row-queries';
import { LARGE_FILE_BYTES, tryStat } from '../sessions/sessions-folder';

export interface PooledSession {
  session: OpenSession;
  queries: RowQueries;
}

interface Entry extends PooledSession {
  /** The first reading of the file. */
  indexing: Promise<unknown>;
  /** The window has asked about it, and so hears of its changes. */
  shown: boolean;
  users: number;
  usedAt: number;
  announced: number;
  announce: () => void;
}

const KEPT_SESSIONS = 4;
/** Beyond the two that a comparison needs, sessions are kept only while their rows total no more than this. */
const KEPT_ROWS = 1_000_000;
/** The large file that was last read for the list stays this long, since a click or the overview often follows. */
const LINGER_MS = 30_000;
const CHANGE_PAUSE_MS = 40;
/** A large file answers with what has been read by now, and at first reports its progress as often. */
const FIRST_ANSWER_MS = 300;
/** A file this large would not be read by then, so its first answer does not wait. */
const SLOW_FILE_BYTES = 200_000_000;
/** Each report makes the window ask about every row. So they come ever more seldom, or they would crowd out the reading. */
const ROWS_A_MS = 1000;

/** The open sessions: every live one, and the few that were shown last. */
export class SessionPool {
  /** The most recently shown last. */
  private readonly entries = new Map<string, Entry>();

  constructor(private readonly onChange: (id: string) => void) {
    sweepIndexes();
  }

  peek(id: string): OpenSession | undefined {
    return this.entries.get(id)?.session;
  }

  /** Lends a session that is up to date or, with `partial`, at least well under way. */
  async show<Result>(
    id: string,
    path: string,
    partial: boolean,
    use: (pooled: PooledSession) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.hold(id, path, async (entry) => {
      this.entries.delete(id);
      this.entries.set(id, entry);
      if (!partial) await entry.indexing;
      else if (!entry.shown && entry.session.file.size < SLOW_FILE_BYTES)
        await Promise.race([entry.indexing, sleep(FIRST_ANSWER_MS, null, { ref: false })]);
      await entry.session.restored();
      await this.refreshEntry(entry);
      entry.shown = true;
      return use(entry);
    });
  }

  /** Reads from the whole session, without counting it as shown. */
  async read<Result>(id: string, path: string, use: (session: OpenSession) => Result): Promise<Result> {
    return this.hold(id, path, async (entry) => {
      await entry.indexing;
      await this.refreshEntry(entry);
      return use(entry.session);
    });
  }

  /** Lets go of a session's file, so that deleting it frees its space. */
  forget(id: string): void {
    const entry = this.entries.get(id);
    if (entry?.users === 0) this.close(id, entry);
  }

  /** Reads what is new in one session, or in all. A failure is left for the next question to report. */
  refresh(id?: string): void {
    for (const [entryId, entry] of this.entries) {
      if (id === undefined || id === entryId) this.refreshEntry(entry).catch(() => undefined);
    }
    this.evict();
  }

  private async hold<Result>(
    id: string,
    path: string,
    use: (entry: Entry) => Promise<Result>,
  ): Promise<Result> {
    const known = this.entries.get(id);
    const entry = known && !(known.users === 0 && isReplaced(known.session)) ? known : this.open(id, path);
    entry.users++;
    try {
      return await use(entry);
    } finally {
      entry.users--;
      entry.usedAt = Date.now();
      this.evict();
    }
  }

  private open(id: string, path: string): Entry {
    const session = new OpenSession(path);
    const replaced = this.entries.get(id);
    replaced?.session.close();
    const announce = throttle(CHANGE_PAUSE_MS, () => this.onChange(id));
    const tellProgress = (): void => {
      if (entry.shown) announce();
      progress = setTimeout(
        tellProgress,
        Math.max(FIRST_ANSWER_MS, session.fold.rows.length / ROWS_A_MS),
      ).unref();
    };
    let progress = setTimeout(tellProgress, FIRST_ANSWER_MS).unref();
    const indexing = session.refresh().finally(() => clearTimeout(progress));
    const entry: Entry = {
      session,
      queries: new RowQueries(session),
      indexing,
      shown: replaced?.shown ?? false,
      users: 0,
      usedAt: Date.now(),
      announced: -1,
      announce,
    };
    this.entries.set(id, entry);
    indexing.then(
      () => this.announceIfChanged(entry),
      () => this.entries.get(id) === entry && this.close(id, entry),
    );
    return entry;
  }

  private async refreshEntry(entry: Entry): Promise<void> {
    if (!entry.session.indexed) return;
    await entry.session.refresh();
    this.announceIfChanged(entry);
  }

  private announceIfChanged(entry: Entry): void {
    if (entry.shown && entry.announced !== entry.session.revision) entry.announce();
    entry.announced = entry.session.revision;
  }

  private evict(): void {
    let [kept, keptRows, lingering] = [0, 0, 0];
    for (const [id, entry] of [...this.entries].reverse()) {
      if (entry.users > 0 || entry.session.state === 'live') continue;
      const { fold, file } = entry.session;
      if (entry.shown) keptRows += fold.rows.length;
      const stays = entry.shown
        ? ++kept <= (keptRows > KEPT_ROWS ? 2 : KEPT_SESSIONS)
        : file.size > LARGE_FILE_BYTES && Date.now() - entry.usedAt < LINGER_MS && ++lingering === 1;
      if (!stays) this.close(id, entry);
    }
  }

  private close(id: string, entry: Entry): void {
    entry.session.close();
    this.entries.delete(id);
  }
}

/** Recordings only grow. A deleted one stays as it was, but one that was swapped or rewritten is read afresh. */
function isReplaced({ path, file, state }: OpenSession): boolean {
  const now = tryStat(path);
  if (!now) return false;
  const rewritten = state === 'ended' && now.mtimeMs !== file.stats.mtimeMs;
  return now.ino !== file.stats.ino || now.size < file.size || rewritten;
}

/** Runs `action` at once, and once more at the end of each pause in which it was asked for again. */
export function throttle(pauseMs: number, action: () => void): () => void {
  let pausing = false;
  let wanted = false;
  const run = (): void => {
    wanted = pausing;
    if (pausing) return;
    pausing = true;
    setTimeout(() => {
      pausing = false;
      if (wanted) run();
    }, pauseMs).unref();
    action();
  };
  return run;
}
