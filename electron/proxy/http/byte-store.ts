/** The memory that all the exchanges of one tap may hold between them. */
export interface Budget {
  free: number;
}

/** Collects one message. Once the budget is spent it only counts. */
export class ByteStore {
  length = 0;
  private held = 0;
  private chunks: Uint8Array[] = [];

  constructor(private readonly budget: Budget) {}

  add(chunk: Uint8Array): void {
    const fits = this.held === this.length && chunk.length <= this.budget.free;
    this.length += chunk.length;
    if (!fits) return this.release();
    this.chunks.push(chunk);
    this.held += chunk.length;
    this.budget.free -= chunk.length;
  }

  /** Empties the store. Gives the bytes, or their number if they did not fit. */
  take(): Buffer | number {
    const taken = this.held === this.length ? Buffer.concat(this.chunks) : this.length;
    this.clear();
    return taken;
  }

  clear(): void {
    this.release();
    this.length = 0;
  }

  private release(): void {
    this.budget.free += this.held;
    this.held = 0;
    this.chunks = [];
  }
}
