import { formatBytes, formatExactBytes } from '../text/format';
import type { Growth } from './comparison';
import { formatPercentChange } from './format-growth';

export function growthOf(basis: Growth['basis'], a: number, b: number): Growth {
  const bytes = b - a;
  return { basis, a, b, bytes, percent: bytes === 0 ? 0 : a === 0 ? null : (100 * bytes) / a };
}

/** `182%`, or the bytes when it grew from nothing. */
export function amountOf({ bytes, percent }: Growth): string {
  return percent === null ? formatBytes(bytes) : formatPercentChange(percent).slice(1);
}

/** `grew 182%, from 1.49 kB to 4.48 kB`. */
export function describeGrowth(growth: Growth): string {
  const { a, b, bytes } = growth;
  const format = formatBytes(a) === formatBytes(b) ? formatExactBytes : formatBytes;
  return `${bytes < 0 ? 'shrank' : 'grew'} ${amountOf(growth)}, from ${format(a)} to ${format(b)}`;
}

/** A sum of definitions leaves the envelope out, so its change is not quite that of the declared size. */
export function nameOfDeclared({ basis }: Growth): string {
  return basis === 'tools' ? 'definitions' : 'declared size';
}
