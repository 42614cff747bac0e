import type { Spread } from './report';

/** Divides whole numbers without a float in between, so that a tie is seen as one. */
function divideHalfToEven(dividend: number, divisor: number): number {
  const remainder = dividend % divisor;
  const quotient = (dividend - remainder) / divisor;
  if (2 * remainder === divisor) return quotient + (quotient % 2);
  return 2 * remainder > divisor ? quotient + 1 : quotient;
}

export function spreadOfSorted(sorted: ArrayLike<number>): Spread {
  const n = sorted.length;
  if (n === 0) return { n, min: 0, p50: 0, p95: 0, max: 0 };
  const at = (percent: number): number => sorted[divideHalfToEven(percent * (n - 1), 100)]!;
  return { n, min: at(0), p50: at(50), p95: at(95), max: at(100) };
}

export function spreadOf(values: ArrayLike<number>): Spread {
  return spreadOfSorted(new Float64Array(values).sort());
}

/** A ratio as files hold it: two decimals, exact ties to even. */
export function roundedRatio(deliveredBytes: number, declaredBytes: number): number {
  return divideHalfToEven(100 * deliveredBytes, declaredBytes) / 100;
}
