import type { MessageFacts, Sender } from '../../shared/recording/records';
import { mergeRanges, type Range } from '../../shared/secrets/ranges';
import type { StoredFrame } from './stored-frame';

const KEPT_METHODS = new Set([
  'initialize',
  'notifications/initialized',
  'server/discover',
  'tools/list',
  'prompts/list',
  'resources/list',
  'resources/templates/list',
]);
const MAX_AWAITED = 10_000;

/** For `--no-bodies`: drops the bytes of everything but handshakes and listings. */
export class BodyFilter {
  private readonly awaited = new Set<string>();

  apply(frame: StoredFrame, from: Sender, scope = ''): StoredFrame {
    const kept = frame.messages.filter((message) => this.keeps(message, from, scope));
    const isBatch = kept[0]?.span !== undefined;
    if (kept.length === 0 || (isBatch && frame.cutAt !== undefined)) {
      return { ...frame, bytes: Buffer.alloc(0), masked: [], cutAt: undefined };
    }
    return isBatch && kept.length < frame.messages.length ? withOnly(frame, kept) : frame;
  }

  private keeps({ kind, id, method, payload, task }: MessageFacts, from: Sender, scope: string): boolean {
    // Without its quotes, since some servers answer "1" with 1.
    const key = `${scope} ${id?.replaceAll('"', '')}`;
    if (method === undefined) {
      return from === 'server' && payload === undefined && task === undefined && this.awaited.delete(key);
    }
    if (from !== 'client') return false;
    const isKept = KEPT_METHODS.has(method);
    if (kind !== 'request') return isKept;
    if (!isKept) this.awaited.delete(key);
    else if (this.awaited.add(key).size > MAX_AWAITED)
      this.awaited.delete(this.awaited.values().next().value!);
    return isKept;
  }
}

/** Blanks a batch's other elements. It stays valid JSON, and the kept ones stay where they were. */
function withOnly(frame: StoredFrame, kept: MessageFacts[]): StoredFrame {
  const bytes = Buffer.alloc(frame.bytes.length, ' ');
  const blanked: Range[] = [];
  let end = 0;
  for (const [offset, length] of kept.map((message) => message.span!)) {
    bytes.write(end === 0 ? '[' : ',', end);
    blanked.push([end + 1, offset]);
    end = offset + frame.bytes.copy(bytes, offset, offset, offset + length);
  }
  bytes.write(']', end);
  blanked.push([end + 1, bytes.length]);
  return { ...frame, bytes, masked: mergeRanges([...frame.masked, ...blanked]) };
}
