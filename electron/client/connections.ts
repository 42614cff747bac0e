import { InputError } from '../../shared/errors';
import type { ConnectionView } from '../../shared/servers/connection-view';
import type { SaveWatchView } from '../../shared/servers/remembered';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { parseServerUrl } from '../../shared/servers/server-url';
import { isSameServer, labelOfSpec, launchText } from '../settings/server-identity';
import { Connection, type Replay } from './connection';
import { RestartOnSave } from './on-save/restart-on-save';

const ANNOUNCE_INTERVAL_MS = 50;

interface ConnectionsOptions {
  /** What each server inherits. A launch waits for it. */
  baseEnv: Promise<NodeJS.ProcessEnv>;
  onChange: (views: ConnectionView[]) => void;
  onWarning: (message: string) => void;
}

interface LaunchOptions {
  label?: string;
  /** The name of the saved server that it is. */
  saved?: string;
  /** The environment of the terminal that asked for this launch, laid over the app's own. */
  inherited?: NodeJS.ProcessEnv;
  replay?: Replay;
  /** The connection whose command was edited into this one. Its process is replaced. */
  edits?: string;
}

/** Every server that the window has launched, oldest first. */
export class Connections {
  private readonly connections = new Map<string, Connection>();
  private readonly watches = new Map<Connection, RestartOnSave>();
  /** Which connections the watches were last refreshed for. */
  private watched = '';
  private timer: NodeJS.Timeout | undefined;
  private isQuitting = false;

  constructor(private readonly options: ConnectionsOptions) {}

  async launch(
    spec: ServerSpec,
    { label, saved, inherited, replay, edits }: LaunchOptions = {},
  ): Promise<ConnectionView> {
    if (spec.kind === 'http') parseServerUrl(spec.url);
    // A command needs the shell's PATH, and a URL its proxy.
    const baseEnv = spec.kind === 'demo' ? process.env : await this.options.baseEnv;
    if (this.isQuitting) throw new InputError('Weighbridge is quitting.');
    if (edits) {
      const edited = this.get(edits);
      const old = edited.launch;
      // Otherwise the run before, or the pinned one, is found as after any restart.
      const isOther = label !== old.label || (label === labelOfSpec(spec) && !isSameServer(old.spec, spec));
      edited.relaunch(spec, { label, saved, baseEnv: old.baseEnv }, isOther);
      return edited.view()!;
    }
    const connection = new Connection(spec, {
      label,
      saved,
      replay,
      baseEnv: { ...baseEnv, ...inherited },
      onWarning: this.options.onWarning,
      onChange: () => {
        for (const watch of this.watches.values()) watch.follow();
        this.announceSoon();
      },
    });
    this.connections.set(connection.id, connection);
    this.watches.set(connection, new RestartOnSave(connection, this.options.onWarning));
    await connection.recorded;
    return connection.view()!;
  }

  async restart(id: string): Promise<void> {
    if (this.isQuitting) throw new InputError('Weighbridge is quitting.');
    await this.get(id).restart();
  }

  saveWatch(id: string): Promise<SaveWatchView | null> {
    return this.watches.get(this.get(id))!.view();
  }

  async setRestartOnSave(id: string, isOn: boolean): Promise<void> {
    await this.watches.get(this.get(id))!.switch(isOn);
    await this.refreshWatches();
  }

  get(id: string): Connection {
    const connection = this.connections.get(id);
    if (!connection) throw new InputError('That server is not running. Launch it again.');
    return connection;
  }

  list(): ConnectionView[] {
    return [...this.connections.values()].flatMap((connection) => connection.view() ?? []);
  }

  /** Resolves when every server is gone and every recording is sealed. */
  async stopAll(): Promise<void> {
    this.isQuitting = true;
    await Promise.all([...this.connections.values()].map((connection) => connection.stop()));
    await this.refreshWatches();
  }

  /** Not those that were stopped, nor one that failed and was then launched anew. */
  private restartable(): Connection[] {
    const all = [...this.connections.values()];
    const isSuperseded = ({ launch, client }: Connection, at: number): boolean =>
      client.phase === 'closed' &&
      all.slice(at + 1).some((later) => launchText(later.launch.spec) === launchText(launch.spec));
    return all.filter((connection, at) => connection.isWanted && !isSuperseded(connection, at));
  }

  private async refreshWatches(): Promise<void> {
    const wanted = this.restartable();
    await Promise.all(
      [...this.watches].map(([connection, watch]) => watch.refresh(wanted.includes(connection))),
    );
  }

  private announceSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.options.onChange(this.list());
      const watched = JSON.stringify(
        this.restartable().map(({ id, launch }) => [id, launch.label, launch.spec]),
      );
      if (watched !== this.watched) void this.refreshWatches();
      this.watched = watched;
    }, ANNOUNCE_INTERVAL_MS);
  }
}
