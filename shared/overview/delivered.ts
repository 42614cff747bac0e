import type { SessionDigest } from './digest';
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

/** The successful ones. */
export function resultsSince(digest: SessionDigest, since: number): SessionDigest['replies'] {
  return digest.endedAt < since ? [] : digest.replies.filter(({ at, error }) => at >= since && !error);
}
