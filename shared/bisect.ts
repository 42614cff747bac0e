/** The first index from `low` that is not `isBefore`, or else `high`. Those that are must all come first. */
export function bisect(low: number, high: number, isBefore: (index: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
