import { watch, type FSWatcher } from 'chokidar';
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { isSourceFile, isSourceFolder, type Scope, type Sources } from './sources';

/** The system's own watches are lost when a build replaces its folder, and network disks have none. */
const POLL_MS = 200;
/** Files and folders, each of which is polled. */
const MAX_WATCHED = 2000;
/** Files that are saved together, or that one build writes, come closer than this. */
const QUIET_MS = 350;
/** A file that never rests must not hold up the others. */
const MAX_WAIT_MS = 2000;

export interface Change {
  path: string;
  isNew: boolean;
}

interface Listeners {
  /** At once, before it is known whether the text changed. */
  onTouch: (path: string, writtenAt: number) => void;
  onChanges: (changes: Change[]) => void;
  onError: (error: unknown) => void;
}

/** Reports, in batches, the source files whose text has changed. */
export class SourceWatcher {
  scope: Scope;
  readonly ready: Promise<void>;
  private watcher?: FSWatcher;
  private readonly hashes = new Map<string, string | undefined>();
  private readonly touched = new Set<string>();
  private timer?: NodeJS.Timeout;
  private firstTouch = 0;
  private reading: Promise<void>;
  private isClosed = false;

  constructor(
    private readonly sources: Sources,
    private readonly listeners: Listeners,
  ) {
    this.scope = sources.scopes[0]!;
    this.reading = this.ready = this.open().catch(listeners.onError);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.ready;
    await this.watcher?.close();
  }

  private async open(): Promise<void> {
    for (const scope of this.sources.scopes) {
      await this.watcher?.close();
      this.scope = scope;
      const files = await this.watchScope(scope);
      if (!files) continue;
      for (const path of files) this.hashes.set(path, await hashOf(path));
      return;
    }
    await this.watcher?.close();
    throw new Error(`${this.scope.folder} holds more than ${MAX_WATCHED} source files.`);
  }

  /** The files in it, or undefined if they are too many. */
  private async watchScope(scope: Scope): Promise<string[] | undefined> {
    const { sources } = this;
    const seen = new Set<string>();
    const files: string[] = [];
    let isReady = false;
    const watcher = (this.watcher = watch(scope.folder, {
      usePolling: true,
      interval: POLL_MS,
      followSymlinks: false,
      ignorePermissionErrors: true,
      // It would take an editor's rename for a deletion and a new file. A batch joins the two already.
      atomic: false,
      ignored: (given, stats) => {
        if (!stats) return false;
        const path = resolve(given);
        const counts =
          path === scope.folder ||
          (stats.isDirectory() ? isSourceFolder(sources, scope, path) : isSourceFile(sources, path));
        if (counts && seen.size <= MAX_WATCHED) seen.add(path);
        return !counts || !seen.has(path);
      },
    }));
    watcher.on('error', this.listeners.onError).on('all', (event, path, stats) => {
      if (event === 'addDir' || event === 'unlinkDir') return;
      if (isReady) this.touch(path, stats?.mtimeMs ?? Date.now());
      else files.push(path);
    });
    await new Promise<void>((done) => watcher.once('ready', done));
    isReady = true;
    return seen.size > MAX_WATCHED ? undefined : files;
  }

  private touch(path: string, writtenAt: number): void {
    if (this.isClosed) return;
    if (this.touched.size === 0) this.firstTouch = Date.now();
    this.touched.add(path);
    this.listeners.onTouch(path, writtenAt);
    clearTimeout(this.timer);
    const flush = (): void => {
      const paths = [...this.touched];
      this.touched.clear();
      this.reading = this.reading.then(() => this.report(paths)).catch(this.listeners.onError);
    };
    this.timer = setTimeout(flush, Math.min(QUIET_MS, this.firstTouch + MAX_WAIT_MS - Date.now()));
  }

  private async report(paths: string[]): Promise<void> {
    const changes: Change[] = [];
    for (const path of paths) {
      const hash = await hashOf(path);
      // A clean build deletes first. What comes back is held against what was there.
      if (hash === undefined || hash === this.hashes.get(path)) continue;
      changes.push({ path, isNew: !this.hashes.has(path) });
      this.hashes.set(path, hash);
    }
    if (!this.isClosed && changes.length > 0) this.listeners.onChanges(changes);
  }
}

function hashOf(path: string): Promise<string | undefined> {
  return readFile(path).then(
    (bytes) => createHash('sha1').update(bytes).digest('hex'),
    () => undefined,
  );
}
