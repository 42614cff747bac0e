import {
  BATCH_MS,
  ENTRY_HEADER_BYTES,
  entrySize,
  writeEntryHeader,
  type Batch,
  type ToWorker,
} from './batch';
import type { Ring } from './ring';

const SLAB_BYTES = 2 * 1024 * 1024;
const MAX_SPARE_SLABS = 4;

/**
 * Takes entries to the worker, in order. They go through the ring, which costs this thread no timer or message.
 * What it has no room for is gathered in a slab, which is posted when it is full or a moment old.
 */
export class BatchQueue {
  /** Bytes in slabs that are not yet written. While there are any the ring is passed by, so it holds the oldest. */
  private spilled = 0;
  private slab: Buffer<ArrayBuffer> | undefined;
  private used = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly spares: ArrayBuffer[] = [];

  constructor(
    private readonly ring: Ring,
    private readonly post: (message: ToWorker, transfer?: ArrayBuffer[]) => void,
  ) {}

  /** Bytes that wait for the worker. */
  get backlog(): number {
    return this.ring.used + this.spilled;
  }

  add(kind: number, time: number, bytes: Uint8Array): void {
    if (this.spilled > 0 || !this.ring.add(kind, time, bytes)) this.spill(kind, time, bytes);
    else if (this.ring.needsWaking()) this.post('wake');
  }

  flush(): void {
    this.post('flush');
    this.sendSlab();
  }

  written({ buffer, length }: Batch): void {
    this.spilled -= length;
    if (buffer.byteLength === SLAB_BYTES && this.spares.length < MAX_SPARE_SLABS) this.spares.push(buffer);
  }

  private spill(kind: number, time: number, bytes: Uint8Array): void {
    const size = entrySize(bytes.length);
    if (this.slab && this.used + size > this.slab.length) this.sendSlab();
    if (!this.slab || size > this.slab.length) this.slab = this.newSlab(size);
    writeEntryHeader(new DataView(this.slab.buffer), this.used, kind, time, bytes.length);
    this.slab.set(bytes, this.used + ENTRY_HEADER_BYTES);
    this.used += size;
    this.spilled += size;
    this.timer ??= setTimeout(() => this.sendSlab(), BATCH_MS);
  }

  private newSlab(size: number): Buffer<ArrayBuffer> {
    const spare = size <= SLAB_BYTES && this.spares.pop();
    return spare ? Buffer.from(spare) : Buffer.allocUnsafeSlow(Math.max(size, SLAB_BYTES));
  }

  private sendSlab(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { slab, used: length } = this;
    if (!slab || length === 0) return;
    this.used = 0;
    // A small batch travels as a copy: behind a stalled disk, each would otherwise hold a whole slab.
    const buffer = length < slab.length / 2 ? slab.buffer.slice(0, length) : slab.buffer;
    if (buffer === slab.buffer) this.slab = undefined;
    this.post({ buffer, length }, [buffer]);
  }
}
