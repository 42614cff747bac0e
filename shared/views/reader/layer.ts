import { decodedBytes, StringCursor } from '../../anatomy/json-string';
import type { Span } from '../../json/outline';

const STRIDE = 512;

/** The first of `0..count` that passes a test which, once passed, stays passed. */
export function firstWhere(count: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Some bytes: a frame, or the value of a string in another layer. It knows where each byte came from. */
export class Layer {
  /** A cursor's two offsets at every stride, so that no look-up walks a long string from its start. */
  private stops: number[] | undefined;

  constructor(
    readonly bytes: Uint8Array,
    private readonly outer?: Layer,
    private readonly quoted?: Span,
  ) {}

  /** The value of the string at `span`, quotes included. */
  inside(span: Span): Layer {
    return new Layer(decodedBytes(this.bytes, span), this, span);
  }

  /** Where an offset lies in a layer further out, by default the frame. */
  within(offset: number, target?: Layer): number {
    if (this === target || !this.outer || !this.quoted) return offset;
    const cursor = new StringCursor(this.outer.bytes, this.quoted);
    const stop = Math.floor(offset / STRIDE);
    if (stop > 0) {
      const stops = (this.stops ??= [cursor.wire, 0]);
      const known = Math.min(stop, stops.length / 2 - 1);
      [cursor.wire, cursor.decoded] = [stops[2 * known]!, stops[2 * known + 1]!];
      for (let next = known + 1; next <= stop; next++)
        stops.push(cursor.advance(next * STRIDE).wire, cursor.decoded);
    }
    return this.outer.within(cursor.advance(offset).wire, target);
  }
}
