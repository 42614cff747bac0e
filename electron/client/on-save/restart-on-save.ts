import { messageOf } from '../../../shared/errors';
import type { SaveWatchView } from '../../../shared/servers/remembered';
import { settingsOf, updateSettings } from '../../settings/settings';
import type { Connection } from '../connection';
import { OwnWrites } from './own-writes';
import { SourceWatcher, type Change } from './source-watcher';
import { sourcesOf, type Sources } from './sources';

/** A server may write a little after it has answered. */
const GRACE_MS = 250;

/** Restarts one connection when its code is saved, if that is switched on for its script. */
export class RestartOnSave {
  private watching?: { sources: Sources; watcher: SourceWatcher; own: OwnWrites };
  private life?: object;
  private restingSince: number | null = null;
  /** How long the server had rested when each file was last touched. */
  private readonly rests = new Map<string, number>();
  /** Made during this life of the server, which therefore did not start from them. */
  private readonly fresh = new Set<string>();
  private readonly passedOver = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly onWarning: (message: string) => void,
  ) {}

  /** Null if the server has no code here to watch. */
  async view(): Promise<SaveWatchView | null> {
    await this.watching?.watcher.ready;
    const sources = this.watching?.sources ?? sourcesOf(this.connection.launch.spec);
    if (!sources) return null;
    const scope = this.watching?.watcher.scope ?? sources.scopes[0]!;
    return { isOn: this.isOn(sources), ...scope, endings: sources.endings };
  }

  async switch(isOn: boolean): Promise<void> {
    const { spec, label } = this.connection.launch;
    const script = sourcesOf(spec)?.script;
    if (!script) return;
    await updateSettings(label, ({ restart_on_save = [] }) => ({
      restart_on_save: [...restart_on_save.filter((other) => other !== script), ...(isOn ? [script] : [])],
    }));
  }

  /** Begins or ends watching, as the settings and the command now stand. */
  async refresh(isWanted: boolean): Promise<void> {
    const found = isWanted ? sourcesOf(this.connection.launch.spec) : undefined;
    const sources = found && this.isOn(found) ? found : undefined;
    const old = this.watching;
    if (JSON.stringify(sources) === JSON.stringify(old?.sources)) return old?.watcher.ready;
    const watcher =
      sources &&
      new SourceWatcher(sources, {
        onTouch: (path, writtenAt) => this.rests.set(path, this.restBefore(writtenAt)),
        onChanges: (changes) => this.consider(changes),
        onError: (error) => this.warnOnce('', `Restart on save may miss saves. ${messageOf(error)}`),
      });
    this.watching = watcher && { sources, watcher, own: new OwnWrites(sources.script) };
    await Promise.all([old?.watcher.close(), watcher?.ready]);
  }

  /** To be called on every change of the connection. */
  follow(): void {
    const { isBusy, life } = this.connection.activity;
    this.restingSince = isBusy ? null : (this.restingSince ?? Date.now());
    if (life === this.life) return;
    this.life = life;
    this.fresh.clear();
    this.watching?.own.noteStart();
  }

  /** A damaged file is reported by the launch. */
  private isOn({ script }: Sources): boolean {
    try {
      return settingsOf(this.connection.launch.label).restart_on_save?.includes(script) ?? false;
    } catch {
      return false;
    }
  }

  private restBefore(time: number): number {
    return this.restingSince === null ? 0 : Math.max(0, time - this.restingSince - GRACE_MS);
  }

  private consider(changes: Change[]): void {
    const { connection, watching } = this;
    const saves = changes.filter(({ path, isNew }) => {
      const restMs = this.rests.get(path) ?? 0;
      if (isNew) this.fresh.add(path);
      // It may be the module that a failed start lacked.
      if (this.fresh.has(path)) return restMs > 0 && connection.client.phase === 'closed';
      if (!watching?.own.isOwn(path, restMs)) return true;
      this.warnOnce(
        path,
        `No restart for ${path}: it changes with every start, so the server seems to write it.`,
      );
      return false;
    });
    if (saves.length > 0 && connection.isWanted)
      connection.restart().catch((error: unknown) => this.onWarning(messageOf(error)));
  }

  private warnOnce(key: string, message: string): void {
    if (!this.passedOver.has(key)) this.onWarning(message);
    this.passedOver.add(key);
  }
}
