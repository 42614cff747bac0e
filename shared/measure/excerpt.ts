import { sourceOf } from '../json/outline';
import type { Excerpt } from './views';

/** The nearest place at or before `end` that is not inside a UTF-8 character. */
function characterBoundary(bytes: Uint8Array, end: number): number {
  for (let start = end - 1; start >= 0 && start > end - 4; start--) {
    const byte = bytes[start]!;
    if (byte < 0x80) break;
    if (byte < 0xc0) continue;
    const length = byte < 0xe0 ? 2 : byte < 0xf0 ? 3 : 4;
    return start + length > end ? start : end;
  }
  return end;
}

/** At most `maxBytes` of a text. Give `totalBytes` when `bytes` is only its start. */
export function excerpt(bytes: Uint8Array, maxBytes: number, totalBytes = bytes.length): Excerpt {
  const limit = Math.max(0, Math.min(bytes.length, maxBytes));
  const truncated = limit < totalBytes;
  const end = truncated ? characterBoundary(bytes, limit) : limit;
  return { text: sourceOf(bytes, { start: 0, end }), bytes: totalBytes, truncated };
}
