import { SecretFinder } from '../../shared/secrets/finder';
import { maskRanges, sliceRanges, type ByteText, type Range } from '../../shared/secrets/ranges';

/** How much of an unfinished line is held back, and how much released text a later secret may start in. */
const OVERLAP_BYTES = 8192;
const MAX_HELD_BYTES = 64 * 1024;

interface MaskedText {
  bytes: Buffer;
  masked: Range[];
}

/** Masks a stream in which a secret can straddle chunks. Whole lines pass at once; the rest waits. */
export class StderrMasker {
  private finder!: SecretFinder;
  private held: ByteText = '';
  private context: ByteText = '';

  constructor(secretValues: readonly string[]) {
    this.lookFor(secretValues);
  }

  lookFor(secretValues: readonly string[]): void {
    // A value of several lines is released before its end is seen, so each line counts as a value.
    const lines = secretValues.flatMap((value) => value.split(/[\r\n]+/));
    this.finder = new SecretFinder([...secretValues, ...lines]);
  }

  push(chunk: Buffer): MaskedText {
    const lineEnd = Math.max(chunk.lastIndexOf('\n'), chunk.lastIndexOf('\r')) + 1;
    const wholeLines = lineEnd > 0 ? this.held.length + lineEnd : 0;
    this.held += chunk.toString('latin1');
    const isTooLong = this.held.length - wholeLines > MAX_HELD_BYTES;
    return this.release(isTooLong ? this.held.length - OVERLAP_BYTES : wholeLines);
  }

  /** Releases the unfinished line. */
  end(): MaskedText {
    return this.release(this.held.length);
  }

  /** Forgets the unfinished line, whose end was lost, and says how long it was. */
  discard(): number {
    const { length } = this.held;
    this.held = '';
    return length;
  }

  private release(length: number): MaskedText {
    if (length === 0) return { bytes: Buffer.alloc(0), masked: [] };
    const text = this.context + this.held;
    const end = this.context.length + length;
    const masked = sliceRanges(this.finder.inText(text), this.context.length, end);
    const bytes = Buffer.from(this.held.slice(0, length), 'latin1');
    maskRanges(bytes, masked);

    const recent = text.slice(Math.max(0, end - OVERLAP_BYTES), end);
    const mayContinue = !'\r\n'.includes(recent.at(-1)!) || recent.includes('PRIVATE KEY-');
    this.context = mayContinue ? recent : '';
    this.held = this.held.slice(length);
    return { bytes, masked };
  }
}
