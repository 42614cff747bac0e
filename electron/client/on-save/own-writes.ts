/** A save that lands in this many starts running is no person's. A file that a person edits gets more. */
const STARTS = { unknown: 2, edited: 6 };
/** So many changes, each as long after the server came to rest, are a timer's. */
const BEATS = 3;
const BEAT_TOLERANCE_MS = 150;

interface History {
  /** The newest start during which it changed, and how many ran up to that without a gap. */
  start: number;
  streak: number;
  /** How long the server had rested, at each of its latest changes. */
  rests: number[];
}

/**
 * Tells a save from code that the server writes itself. No system says who wrote a file, but a server does the same
 * at the same point of every start, and a person does not.
 */
export class OwnWrites {
  private readonly files = new Map<string, History>();
  private readonly timed = new Set<string>();
  private start = 0;

  constructor(private readonly script: string) {}

  noteStart(): void {
    this.start++;
  }

  /** `restMs` is 0 while the server starts or answers a call. */
  isOwn(path: string, restMs: number): boolean {
    if (this.timed.has(path)) return true;
    const file = this.files.get(path) ?? { start: -Infinity, streak: 0, rests: [] };
    this.files.set(path, file);
    if (restMs > 0) {
      file.rests = [...file.rests, restMs].slice(-BEATS);
      const isRegular = Math.max(...file.rests) - Math.min(...file.rests) < BEAT_TOLERANCE_MS;
      if (file.rests.length === BEATS && isRegular && path !== this.script) this.timed.add(path);
      return this.timed.has(path);
    }
    if (file.start !== this.start) file.streak = file.start === this.start - 1 ? file.streak + 1 : 1;
    file.start = this.start;
    return file.streak >= (path === this.script || file.rests.length > 0 ? STARTS.edited : STARTS.unknown);
  }
}
