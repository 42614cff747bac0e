/** Where a key moves the selection in a list, or undefined if it is not such a key. `current` may be -1. */
export function positionAfterKey(
  key: string,
  current: number,
  count: number,
  pageSize = 10,
): number | undefined {
  const steps: Record<string, number> = {
    ArrowDown: 1,
    j: 1,
    ArrowUp: -1,
    k: -1,
    PageDown: pageSize,
    PageUp: -pageSize,
    Home: -Infinity,
    End: Infinity,
  };
  const step = steps[key];
  if (step === undefined || count === 0) return undefined;
  return Math.max(0, Math.min(count - 1, current + step));
}
