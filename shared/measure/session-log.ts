import type { StderrRecord } from '../recording/records';
import { excerpt, type ReadBytes } from './location';
import type { LogLine, LogPage } from './views';

const LINE_FEED = 0x0a;
const MAX_LINE_BYTES = 16_000;
const MAX_PAGE_BYTES = 4_000_000;
const TAIL_LINES = 20;
const TAIL_CHARACTERS = 4000;
// eslint-disable-next-line no-control-regex -- Loggers colour their lines. Any other escape stays, to be revealed.
const COLOUR_CODE = /\x1b\[[\d;]{0,32}m/g;

interface Chunk {
  t: number;
  bytes: Uint8Array;
}

function countLineFeeds(bytes: Uint8Array): number {
  let count = 0;
  for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + 1)) count++;
  return count;
}

/** The last `maxLines` lines, each with the time of the chunk in which it began. */
function lastLines(chunks: Chunk[], maxLines: number): LogPage {
  const joined = new Uint8Array(chunks.reduce((sum, { bytes }) => sum + bytes.length, 0));
  let chunkStart = 0;
  for (const { bytes } of chunks) {
    joined.set(bytes, chunkStart);
    chunkStart += bytes.length;
  }
  const lines: LogLine[] = [];
  let chunk = chunks.length;
  let next = joined.length;
  while (next > 0 && lines.length < maxLines) {
    const end = joined[next - 1] === LINE_FEED ? next - 1 : next;
    next = end === 0 ? 0 : joined.lastIndexOf(LINE_FEED, end - 1) + 1;
    while (chunkStart > next) chunkStart -= chunks[--chunk]!.bytes.length;
    const { text, truncated } = excerpt(joined.subarray(next, end), MAX_LINE_BYTES);
    lines.push({
      t: chunks[chunk]!.t,
      source: 'stderr',
      text: (truncated ? `${text}…` : text.replace(/\r$/, '')).replace(COLOUR_CODE, ''),
    });
  }
  return { lines: lines.reverse(), truncated: next > 0 };
}

/** Stderr and the events of the process's life. Stderr stays in the file until it is asked for. */
export class SessionLog {
  stderrBytes = 0;
  private readonly stderr: { t: number; offset: number; stored: number }[] = [];
  private readonly events: LogLine[] = [];

  constructor(private readonly readBytes: ReadBytes) {}

  addStderr({ t, wire, stored }: StderrRecord, offset: number): void {
    this.stderrBytes += wire;
    if (stored > 0) this.stderr.push({ t, offset, stored });
  }

  addEvent(event: LogLine): void {
    this.events.push(event);
  }

  /** `others` are the newest lines that are kept elsewhere. */
  page(maxLines: number, others: LogLine[] = []): LogPage {
    const stderr = this.stderrPage(maxLines);
    const since = stderr.truncated ? (stderr.lines[0]?.t ?? Infinity) : -Infinity;
    const events = [...others, ...this.events.slice(-maxLines - 1)].filter(({ t }) => t >= since);
    const lines = [...stderr.lines, ...events].sort((a, b) => a.t - b.t);
    const excess = Math.max(0, lines.length - maxLines);
    return { lines: lines.slice(excess), truncated: stderr.truncated || excess > 0 };
  }

  stderrTail(): string {
    const { lines } = this.stderrPage(TAIL_LINES);
    const text = lines.map((line) => line.text).join('\n');
    return text
      .slice(-TAIL_CHARACTERS)
      .replace(/^[\uDC00-\uDFFF]/, '')
      .trimEnd();
  }

  private stderrPage(maxLines: number): LogPage {
    const chunks: Chunk[] = [];
    let index = this.stderr.length;
    let room = MAX_PAGE_BYTES;
    for (let lineFeeds = 0; index > 0 && lineFeeds <= maxLines && room > 0;) {
      const { t, offset, stored } = this.stderr[--index]!;
      const length = Math.min(stored, room);
      const bytes = this.readBytes(offset + stored - length, length);
      chunks.push({ t, bytes });
      lineFeeds += countLineFeeds(bytes);
      room -= stored;
    }
    const { lines, truncated } = lastLines(chunks.reverse(), maxLines);
    return { lines, truncated: truncated || index > 0 || room < 0 };
  }
}
