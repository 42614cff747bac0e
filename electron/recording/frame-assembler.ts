import { FrameSkimmer } from './frame-skimmer';

const INITIAL_BYTES = 64 * 1024;
const MAX_IDLE_BYTES = 4 * 1024 * 1024;
const MAX_END_BYTES = 1024 * 1024;

/** A frame too large to hold: its two ends, and the skeleton of the whole. */
export interface CutFrame {
  wire: number;
  head: Buffer;
  tail: Buffer;
  skimmer: FrameSkimmer;
}

/** Collects the pieces of one frame after another, in bounded memory. */
export class FrameAssembler {
  /** The bytes of the unfinished frame so far. */
  length = 0;
  private buffer: Buffer = Buffer.alloc(0);
  private cut: Omit<CutFrame, 'wire'> | undefined;

  constructor(private readonly maxBytes: number) {}

  add(piece: Buffer): void {
    const room = this.cut ? 0 : Math.min(piece.length, this.maxBytes - this.length);
    if (room > 0) this.store(piece.subarray(0, room));
    if (room < piece.length) this.skim(piece.subarray(room));
  }

  /** Ends the frame with its last piece. The result is valid until the next call. */
  finish(piece: Buffer): Buffer | CutFrame {
    if (this.length === 0 && piece.length <= this.maxBytes) return piece;
    this.add(piece);
    const frame = this.cut ? { ...this.cut, wire: this.length } : this.buffer.subarray(0, this.length);
    this.reset();
    return frame;
  }

  reset(): void {
    this.length = 0;
    this.cut = undefined;
    if (this.buffer.length > MAX_IDLE_BYTES) this.buffer = Buffer.alloc(0);
  }

  private store(piece: Buffer): void {
    const needed = this.length + piece.length;
    if (needed > this.buffer.length) {
      const larger = Buffer.allocUnsafeSlow(Math.min(this.maxBytes, Math.max(INITIAL_BYTES, needed * 2)));
      this.buffer.copy(larger, 0, 0, this.length);
      this.buffer = larger;
    }
    this.length += piece.copy(this.buffer, this.length);
  }

  private skim(piece: Buffer): void {
    const { tail, skimmer } = (this.cut ??= this.startCutting());
    skimmer.push(piece);
    const fresh = piece.subarray(-tail.length);
    tail.copyWithin(0, fresh.length);
    fresh.copy(tail, tail.length - fresh.length);
    this.length += piece.length;
  }

  private startCutting(): Omit<CutFrame, 'wire'> {
    const held = this.buffer.subarray(0, this.length);
    const endBytes = Math.min(MAX_END_BYTES, Math.floor(this.maxBytes / 2));
    const skimmer = new FrameSkimmer();
    skimmer.push(held);
    this.buffer = Buffer.alloc(0);
    return {
      head: Buffer.from(held.subarray(0, endBytes)),
      tail: Buffer.from(held.subarray(-endBytes)),
      skimmer,
    };
  }
}
