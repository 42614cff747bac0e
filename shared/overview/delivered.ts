import type { Timed } from './digest';
import type { Delivered } from './overview';

export const nothingDelivered = (): Delivered => ({ calls: 0, delivered_bytes: 0, capped_bytes: 0 });

export function addResult(total: Delivered, bytes: number, limit: number): void {
  total.calls++;
  total.delivered_bytes += bytes;
  total.capped_bytes += Math.min(bytes, limit);
}

export function sumDelivered(parts: Delivered[]): Delivered {
  const total = nothingDelivered();
  for (const part of parts) {
    total.calls += part.calls;
    total.delivered_bytes += part.delivered_bytes;
    total.capped_bytes += part.capped_bytes;
  }
  return total;
}

export function eachSince(
  { at, bytes }: Timed,
  since: number,
  use: (bytes: number, at: number) => void,
): void {
  at.forEach((time, index) => time >= since && use(bytes[index]!, time));
}

/** What a server or a tool is ranked by: one listing, plus its results as the host would cap them. */
export function weightOf(row: { declared_bytes: number | null; capped_bytes: number }): number {
  return (row.declared_bytes ?? 0) + row.capped_bytes;
}

export const heaviestFirst = (a: Parameters<typeof weightOf>[0], b: typeof a): number =>
  weightOf(b) - weightOf(a);
