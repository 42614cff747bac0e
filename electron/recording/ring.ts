import { ENTRY_HEADER_BYTES, entrySize, writeEntryHeader } from './batch';

/** Both positions count bytes since the start, and overflow together. */
const [WRITTEN, TAKEN, IS_ASLEEP] = [0, 1, 2];
const STATE_BYTES = 16;

/** Entries in memory that two threads share: one adds, the other takes, and neither waits. */
export class Ring {
  private readonly state: Int32Array;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;

  /** `capacity` is a power of two. */
  static allocate(capacity: number): SharedArrayBuffer {
    return new SharedArrayBuffer(STATE_BYTES + capacity);
  }

  constructor(readonly memory: SharedArrayBuffer) {
    this.state = new Int32Array(memory, 0, STATE_BYTES / Int32Array.BYTES_PER_ELEMENT);
    this.bytes = new Uint8Array(memory, STATE_BYTES);
    this.view = new DataView(memory, STATE_BYTES);
  }

  get used(): number {
    return (Atomics.load(this.state, WRITTEN) - Atomics.load(this.state, TAKEN)) | 0;
  }

  /** False if there is no room. */
  add(kind: number, time: number, chunk: Uint8Array): boolean {
    const { bytes, state } = this;
    const size = entrySize(chunk.length);
    if (this.used + size > bytes.length) return false;
    const at = state[WRITTEN]! & (bytes.length - 1);
    // Sizes are multiples of a header's, so the ring's end never divides one.
    writeEntryHeader(this.view, at, kind, time, chunk.length);
    const start = at + ENTRY_HEADER_BYTES;
    const room = bytes.length - start;
    if (chunk.length <= room) bytes.set(chunk, start);
    else {
      bytes.set(chunk.subarray(0, room), start);
      bytes.set(chunk.subarray(room));
    }
    Atomics.add(state, WRITTEN, size);
    return true;
  }

  /** Moves every entry to `batch`, which is as large as the ring, and gives the part that they fill. */
  takeInto(batch: Buffer): Buffer {
    const { bytes, state, used } = this;
    const start = state[TAKEN]! & (bytes.length - 1);
    const beforeEnd = bytes.subarray(start, start + used);
    batch.set(beforeEnd);
    batch.set(bytes.subarray(0, used - beforeEnd.length), beforeEnd.length);
    Atomics.add(state, TAKEN, used);
    return batch.subarray(0, used);
  }

  /** For the taker: true if it may stop looking, since the next `add` is sure to be followed by a waking. */
  fallAsleep(): boolean {
    Atomics.store(this.state, IS_ASLEEP, 1);
    return this.used === 0;
  }

  /** For the adder: true once for each time that the taker fell asleep. */
  needsWaking(): boolean {
    return Atomics.exchange(this.state, IS_ASLEEP, 0) === 1;
  }
}
