import { setImmediate } from 'node:timers/promises';
import { InputError, messageOf } from '../../shared/errors';
import type { SessionSummary } from '../../shared/measure/report';
import {
  newestFirst,
  packSessions,
  unpackSessions,
  type ListedSession,
} from '../../shared/measure/session-list';
import { loadCache, saveCache } from '../files/cache-file';
import { recordingPath } from '../files/paths';
import { OpenSession, withSession } from './open-session';
import { RecordingFiles, type FileStamp } from './recording-files';

export { sessionIdOf, tryStat } from './recording-files';

/** A summary holds for as long as its file keeps its size and this time. */
interface Entry {
  mtimeMs: number;
  summary: ListedSession;
}

type Summarise = (path: string) => Promise<SessionSummary>;

/** A larger file takes long enough to read that the rest of the list goes first. */
export const LARGE_FILE_BYTES = 8_000_000;
/** The time of a summary that holds only the header. No file has it. */
const UNREAD = -Infinity;

export const summariseFile: Summarise = (path) => withSession(path, (session) => session.summary());

/** Every session, newest first, discovery-only launches included; and why any file was left out. */
export async function listSessions(): Promise<{ sessions: SessionSummary[]; warnings: string[] }> {
  const folder = new SessionsFolder(summariseFile);
  await folder.scan();
  const sessions = folder.summaries().map((summary) => ({ ...summary, path: recordingPath(summary.id) }));
  return { sessions: sessions.sort(newestFirst), warnings: folder.warnings() };
}

/** The summaries of the sessions folder. A session's id here is its file's name, which cannot be there twice. */
export class SessionsFolder {
  private readonly entries = new Map<string, Entry>();
  private readonly unreadable = new Map<string, { stats: FileStamp; reason: string }>();
  private readonly updating = new Set<string>();
  private loading?: Promise<void>;
  private unsaved = false;

  constructor(
    private readonly summarise: Summarise,
    private readonly onChange?: (id: string) => void,
    private readonly files = new RecordingFiles(),
  ) {}

  summaries(): ListedSession[] {
    return [...this.entries.values()].map(({ summary }) => summary);
  }

  summaryOf(id: string): ListedSession | undefined {
    return this.entries.get(id)?.summary;
  }

  warnings(): string[] {
    return [...this.unreadable.values()].map(({ reason }) => reason);
  }

  /** Takes the cache's word for every session, until `scan` has looked. */
  load(): Promise<void> {
    return (this.loading ??= this.adoptCache());
  }

  async scan(): Promise<void> {
    await this.load();
    const files = await this.files.look();
    const stale: { id: string; stats?: FileStamp }[] = [];
    for (const [id, stats] of files) if (!this.isCurrent(id, stats)) stale.push({ id, stats });
    for (const known of [this.entries, this.unreadable])
      for (const id of known.keys()) if (!files.has(id)) stale.push({ id });
    stale.sort((a, b) => (b.stats?.mtimeMs ?? Infinity) - (a.stats?.mtimeMs ?? Infinity) || 0);
    const isLarge = ({ stats }: { stats?: FileStamp }): boolean => (stats?.size ?? 0) > LARGE_FILE_BYTES;
    const large = stale.filter(isLarge);
    for (const { id } of large) this.listByHeader(id);
    for (const group of [stale.filter((file) => !isLarge(file)), large]) {
      for (const { id } of group) {
        await this.update(id);
        await setImmediate();
      }
      await this.save();
    }
  }

  /** Looks at one session again, unless that is under way. */
  async update(id: string): Promise<void> {
    await this.load();
    const path = recordingPath(id);
    const stats = this.files.lookAt(id);
    if (this.updating.has(id) || (stats && this.isCurrent(id, stats))) return;
    this.unreadable.delete(id);
    if (!stats) return this.set(id, undefined);
    this.updating.add(id);
    try {
      this.set(id, { mtimeMs: stats.mtimeMs, summary: { ...(await this.summarise(path)), id } });
    } catch (error) {
      const reason = error instanceof InputError ? error.message : `Cannot read ${path}: ${messageOf(error)}`;
      this.unreadable.set(id, { stats, reason });
      this.set(id, undefined);
    } finally {
      this.updating.delete(id);
    }
  }

  private listByHeader(id: string): void {
    if (this.entries.has(id)) return;
    try {
      const session = new OpenSession(recordingPath(id));
      session.close();
      this.set(id, { mtimeMs: UNREAD, summary: { ...session.summary(), id, discoveryOnly: false } });
    } catch {
      // Reading it will say why.
    }
  }

  private async save(): Promise<void> {
    if (!this.unsaved) return;
    this.unsaved = false;
    const kept = [...this.entries.values()]
      .filter(({ mtimeMs, summary }) => mtimeMs !== UNREAD && summary.state !== 'live')
      .sort((a, b) => newestFirst(a.summary, b.summary));
    await saveCache('summaries', [
      packSessions(kept.map(({ summary }) => summary)),
      JSON.stringify(kept.map(({ mtimeMs }) => mtimeMs)),
    ]);
  }

  private async adoptCache(): Promise<void> {
    const [sessions = '[]', timesJson = '[]'] = await loadCache('summaries');
    const times = JSON.parse(timesJson) as number[];
    unpackSessions(sessions).forEach((summary, index) =>
      this.entries.set(summary.id, { mtimeMs: times[index]!, summary }),
    );
  }

  private isCurrent(id: string, { size, mtimeMs, ctimeMs }: FileStamp): boolean {
    const failed = this.unreadable.get(id)?.stats;
    if (failed) return failed.size === size && failed.ctimeMs === ctimeMs;
    const entry = this.entries.get(id);
    return entry?.mtimeMs === mtimeMs && entry.summary.fileBytes === size && entry.summary.state !== 'live';
  }

  private set(id: string, entry: Entry | undefined): void {
    const before = this.entries.get(id);
    if (entry) this.entries.set(id, entry);
    else this.entries.delete(id);
    if (entry ? entry.summary.state !== 'live' : before) this.unsaved = true;
    if (JSON.stringify(before?.summary) !== JSON.stringify(entry?.summary)) this.onChange?.(id);
  }
}
