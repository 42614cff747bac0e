import { ENTRY_HEADER_BYTES, LENGTH_OFFSET, TIME_OFFSET, type Batch } from './batch';

const BATCH_MS = 20;
const SLAB_BYTES = 2 * 1024 * 1024;
const MAX_SPARE_SLABS = 4;

/** Gathers entries in one buffer, and hands it over when it is full or a moment old. */
export class BatchQueue {
  /** Bytes taken in and not yet written. */
  backlog = 0;
  private slab = Buffer.allocUnsafeSlow(SLAB_BYTES);
  private used = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly spares: ArrayBuffer[] = [];

  constructor(private readonly post: (batch: Batch) => void) {}

  add(kind: number, time: number, bytes: Uint8Array): void {
    const size = ENTRY_HEADER_BYTES + bytes.length;
    if (this.used + size > this.slab.length) {
      this.send();
      if (size > this.slab.length) this.slab = Buffer.allocUnsafeSlow(size);
    }
    const { slab, used } = this;
    slab[used] = kind;
    slab.writeDoubleLE(time, used + TIME_OFFSET);
    slab.writeUInt32LE(bytes.length, used + LENGTH_OFFSET);
    slab.set(bytes, used + ENTRY_HEADER_BYTES);
    this.used += size;
    this.backlog += size;
    this.timer ??= setTimeout(() => this.send(), BATCH_MS);
  }

  send(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { slab, used: length } = this;
    if (length === 0) return;
    this.used = 0;
    // A small batch travels as a copy: behind a stalled disk, each would otherwise hold a whole slab.
    if (length < slab.length / 2) return this.post({ buffer: slab.buffer.slice(0, length), length });
    const spare = this.spares.pop();
    this.slab = spare ? Buffer.from(spare) : Buffer.allocUnsafeSlow(SLAB_BYTES);
    this.post({ buffer: slab.buffer, length });
  }

  written({ buffer, length }: Batch): void {
    this.backlog -= length;
    if (buffer.byteLength === SLAB_BYTES && this.spares.length < MAX_SPARE_SLABS) this.spares.push(buffer);
  }
}
