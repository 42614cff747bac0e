/** A longer delay would overflow, and fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A time limit that signs of life can restart, up to an overall cap. */
export class Deadline {
  private readonly controller = new AbortController();
  private readonly idle: NodeJS.Timeout;
  private readonly cap: NodeJS.Timeout;
  private paused = false;
  readonly signal = this.controller.signal;

  constructor(
    readonly ms: number,
    capMs = ms,
  ) {
    const expire = (): void => {
      if (!this.paused) this.controller.abort();
    };
    this.idle = setTimeout(expire, Math.min(ms, LONGEST_TIMER_MS));
    this.cap = setTimeout(expire, Math.min(capMs, LONGEST_TIMER_MS));
  }

  restart(): void {
    this.idle.refresh();
  }

  /** After a pause, the time starts afresh. */
  setPaused(paused: boolean): void {
    if (this.paused && !paused) for (const timer of [this.idle, this.cap]) timer.refresh();
    this.paused = paused;
  }

  clear(): void {
    clearTimeout(this.idle);
    clearTimeout(this.cap);
  }
}

export function inSeconds(ms: number): string {
  return `${Number((ms / 1000).toFixed(3))} s`;
}
