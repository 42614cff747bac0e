import type { FrameRecord, UnstoredRecord } from '../recording/records';
import { countOf, formatBytes } from '../text/format';
import type { Pairing } from './pairing';
import { nothingUnstored, unstoredWarning } from './unstored';

/** Counts of frames and bytes, whatever they carried. */
export class Traffic {
  frames = 0;
  wireBytes = 0;
  unrecordedBytes = 0;
  readonly stray = { frames: 0, bytes: 0 };
  readonly unstored = nothingUnstored();
  private readonly strayFrom = { client: 0, server: 0 };
  private readonly notUtf8 = { client: 0, server: 0 };
  private brokenJson = 0;
  private unread = 0;
  private cut = 0;

  add(frame: FrameRecord): void {
    this.frames++;
    this.wireBytes += frame.wire;
    if (frame.cut_at !== undefined) this.cut++;
    if (frame.not_utf8) this.notUtf8[frame.from]++;
    if (frame.messages.length > 0) return;
    this.stray.frames++;
    this.stray.bytes += frame.wire;
    if (frame.stray === 'broken-json') this.brokenJson++;
    else if (frame.stray === 'too-many-values') this.unread++;
    else this.strayFrom[frame.from]++;
  }

  addUnstored({ kind, frames, bytes }: UnstoredRecord): void {
    this.unstored[kind].frames += frames;
    this.unstored[kind].bytes += bytes;
    if (kind === 'stderr') return;
    this.frames += frames;
    this.wireBytes += bytes;
    if (kind !== 'stray') return;
    this.stray.frames += frames;
    this.stray.bytes += bytes;
    this.strayFrom.server += frames;
  }

  warnings({ orphans, changedIdTypes, reusedIds }: Pairing): string[] {
    const { unrecordedBytes, brokenJson, unread, cut } = this;
    const { client, server } = this.strayFrom;
    const replies = (count: number): string => countOf(count, 'reply', 'replies');
    return [
      unrecordedBytes > 0 &&
        `${formatBytes(unrecordedBytes)} of traffic flowed but went unrecorded, so every figure is partial.`,
      unstoredWarning(this.unstored),
      server > 0 &&
        `The server wrote ${countOf(server, 'stray line')} among its JSON-RPC messages. Some hosts fail on that: banners and logs belong on stderr.`,
      client > 0 && `The client wrote ${countOf(client, 'stray line')} among its JSON-RPC messages.`,
      this.notUtf8.server > 0 &&
        `The server wrote ${countOf(this.notUtf8.server, 'frame')} with bytes that are not UTF-8. Hosts garble such text or fail on it: write UTF-8 (in Python, set PYTHONUTF8=1).`,
      this.notUtf8.client > 0 &&
        `The client wrote ${countOf(this.notUtf8.client, 'frame')} with bytes that are not UTF-8.`,
      brokenJson > 0 &&
        `${countOf(brokenJson, 'line')} held broken JSON. A call answered that way counts as unanswered.`,
      unread > 0 &&
        `${countOf(unread, 'frame')} held too many values to read. The bytes are counted, but no message in them is.`,
      cut > 0 &&
        `${countOf(cut, 'frame')} went over the size limit for storing. The sizes are true; only head and tail are kept.`,
      changedIdTypes > 0 &&
        `${replies(changedIdTypes)} changed the type of the request's id, as "1" for 1. Some hosts ignore such a reply.`,
      reusedIds > 0 &&
        `${countOf(reusedIds, 'request')} reused an id that was still in flight. Replies are paired oldest first.`,
      orphans > 0 && `${replies(orphans)} matched no request.`,
    ].filter((warning) => warning !== false);
  }
}
