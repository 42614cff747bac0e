import { bisect } from '../collections';
import type { Spread } from './report';
import { spreadOfSorted } from './spread';

/** A growing sample whose exact spread is asked for often: only what is new gets sorted. */
export class Distribution {
  private values = new Float64Array(4);
  private length = 0;
  private sortedLength = 0;

  add(value: number): void {
    if (this.length === this.values.length) {
      const larger = new Float64Array(Math.ceil(1.5 * this.length));
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.length++] = value;
  }

  spread(): Spread {
    if (this.sortedLength < this.length) this.mergeNewValues();
    return spreadOfSorted(this.values.subarray(0, this.length));
  }

  /** From the largest down, so that each old value moves once. */
  private mergeNewValues(): void {
    const added = this.values.slice(this.sortedLength, this.length).sort();
    let end = this.sortedLength;
    for (let index = added.length - 1; index >= 0; index--) {
      const place = this.firstAbove(added[index]!, end);
      if (place < end) this.values.copyWithin(place + index + 1, place, end);
      this.values[place + index] = added[index]!;
      end = place;
    }
    this.sortedLength = this.length;
  }

  private firstAbove(value: number, end: number): number {
    return bisect(0, end, (index) => this.values[index]! <= value);
  }
}
