import { formatBytes, formatCount } from '../text/format';
import type { Growth } from './comparison';

const sign = (value: number): string => (value < 0 ? '−' : '+');

/** `+182%`, `−0.4%`. A result that has not vanished never reads as −100%. */
export function formatPercentChange(percent: number): string {
  const size = Math.abs(percent);
  if (size > 0 && size < 0.05) return `${sign(percent)}<0.1%`;
  if (percent < -99 && percent > -100) return `−${Math.min(size, 99.9).toFixed(1)}%`;
  return `${sign(percent)}${size < 9.95 ? size.toFixed(1) : formatCount(size)}%`;
}

export function formatByteChange(bytes: number): string {
  return `${sign(bytes)}${formatBytes(Math.abs(bytes))}`;
}

/** `+2.99 kB (+182%)`. */
export function formatGrowth({ bytes, percent }: Pick<Growth, 'bytes' | 'percent'>): string {
  if (bytes === 0) return 'no change';
  return formatByteChange(bytes) + (percent === null ? '' : ` (${formatPercentChange(percent)})`);
}
