import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../shared/errors';
import type { ToolListChange } from '../../shared/servers/client-capabilities';
import type { ToolDefinition } from '../../shared/protocol/tool';
import type { Channel } from './channel';
import { Deadline } from './deadline';
import { listTools } from './listings';

const SHORTEST_PAUSE_MS = 50;
const LATE_TOOLS_MS = 2000;
const LONGEST_PAUSE_MS = 10_000;

interface Owner {
  timeoutMs: number;
  /** Listing waits for calls to end, so that a probe has one request in flight. */
  isIdle: () => boolean;
  onChange: () => void;
}

/** A server's tools, listed again when it says that they changed. */
export class ToolList {
  tools: ToolDefinition[] = [];
  /** Set while a new listing is under way. Never rejects. */
  refreshing: Promise<void> | undefined;
  /** Null until the tools have changed since the server was opened. */
  change: ToolListChange | null = null;
  private stale = false;
  private pauseMs = SHORTEST_PAUSE_MS;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly channel: Channel,
    private readonly owner: Owner,
  ) {
    channel.onNotification(({ method }) => {
      if (method === 'notifications/tools/list_changed') this.markStale();
    });
  }

  markStale(): void {
    this.stale = true;
    this.refreshSoon();
  }

  async load(deadline: Deadline): Promise<void> {
    await this.list(deadline);
    // Servers often add tools just after the handshake.
    if (this.stale) await this.refresh();
    if (this.channel.toolsMayChange) await this.awaitFirstTools(deadline.signal);
  }

  refreshSoon(): void {
    if (!this.stale || this.timer) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (!this.stale || this.refreshing || !this.owner.isIdle()) return;
      const before = this.tools;
      this.refreshing = this.refresh().then(() => {
        this.noteChange(before);
        this.refreshing = undefined;
        this.owner.onChange();
        this.refreshSoon();
      });
    }, this.pauseMs).unref();
  }

  /** An empty list may only be early. Not every server announces its tools, so the wait ends with a listing too. */
  private async awaitFirstTools(signal: AbortSignal): Promise<void> {
    const until = performance.now() + LATE_TOOLS_MS;
    for (let isOver = false; this.tools.length === 0 && !isOver && !this.channel.end;) {
      await sleep(SHORTEST_PAUSE_MS);
      isOver = signal.aborted || performance.now() >= until;
      if (this.stale || isOver) await this.refresh();
    }
  }

  private noteChange(before: ToolDefinition[]): void {
    const old = new Map(before.map((tool) => [tool.name, tool]));
    const now = new Map(this.tools.map((tool) => [tool.name, tool]));
    const kept = [...now.keys()].filter((name) => old.has(name));
    const [added, removed] = [now.size - kept.length, old.size - kept.length];
    const changed = kept.filter((name) => !isDeepStrictEqual(old.get(name), now.get(name))).length;
    if (added + removed + changed === 0) return;
    this.change = { serial: (this.change?.serial ?? 0) + 1, added, removed, changed };
  }

  private async list(deadline: Deadline): Promise<void> {
    this.stale = false;
    this.tools = await listTools(this.channel, deadline);
  }

  private async refresh(): Promise<void> {
    const before = this.tools;
    const deadline = new Deadline(this.owner.timeoutMs);
    try {
      await this.list(deadline);
    } catch (error) {
      if (!this.channel.end)
        this.channel.wire.note('warning', `${messageOf(error)} The earlier listing stands.`);
    }
    deadline.clear();
    // A server that announces a change with every listing would keep us listing without a pause.
    const unchanged = isDeepStrictEqual(before, this.tools);
    this.pauseMs = unchanged ? Math.min(this.pauseMs * 2, LONGEST_PAUSE_MS) : SHORTEST_PAUSE_MS;
  }
}
