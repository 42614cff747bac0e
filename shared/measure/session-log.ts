import { member, sourceOf, stringOf, tryOutline } from '../json/outline';
import type { StderrRecord } from '../recording/records';
import { clip } from '../text/format';
import { excerpt, type Location, type ReadBytes } from './location';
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

/** A `notifications/message`. One that is too long to read is shown as it begins. */
function messageLine(t: number, bytes: Uint8Array): LogLine {
  const params = member(tryOutline(bytes, 2), 'params');
  const data = member(params, 'data');
  const text = data ? (stringOf(bytes, data) ?? sourceOf(bytes, data)) : sourceOf(bytes);
  const [level, logger] = ['level', 'logger'].map((key) => stringOf(bytes, member(params, key)));
  return { t, source: 'log', level: level && clip(level, 20), text: logger ? `${logger}: ${text}` : text };
}

/** The newest `maxLines` of several sources. Where one of them is cut, the others begin there too. */
function merged(pages: LogPage[], maxLines: number): LogPage {
  const since = Math.max(
    ...pages.map(({ lines, truncated }) => (truncated ? (lines[0]?.t ?? Infinity) : -Infinity)),
  );
  const lines = pages
    .flatMap((page) => page.lines)
    .filter(({ t }) => t >= since)
    .sort((a, b) => a.t - b.t);
  const excess = Math.max(0, lines.length - maxLines);
  return { lines: lines.slice(excess), truncated: excess > 0 || pages.some((page) => page.truncated) };
}

/** Stderr, log messages and the events of the process's life. The first two stay in the file until they are asked for. */
export class SessionLog {
  stderrBytes = 0;
  private readonly stderr: { t: number; offset: number; stored: number }[] = [];
  private readonly messages: { t: number; offset: number; stored: number }[] = [];
  private readonly events: LogLine[] = [];

  constructor(private readonly readBytes: ReadBytes) {}

  addStderr({ t, wire, stored }: StderrRecord, offset: number): void {
    this.stderrBytes += wire;
    if (stored > 0) this.stderr.push({ t, offset, stored });
  }

  addMessage(t: number, { offset, stored }: Location): void {
    if (stored > 0) this.messages.push({ t, offset, stored });
  }

  addEvent(event: LogLine): void {
    this.events.push(event);
  }

  /** `others` are the newest lines that are kept elsewhere. */
  page(maxLines: number, others: LogLine[] = []): LogPage {
    const events = { lines: [...others, ...this.events.slice(-maxLines - 1)], truncated: false };
    return merged([this.stderrPage(maxLines), this.messagePage(maxLines), events], maxLines);
  }

  /** What the server itself wrote in that time. */
  between(from: number, to: number, maxLines: number): LogPage {
    const isWithin = ({ t }: { t: number }): boolean => t >= from && t <= to;
    const stderr = this.stderrPage(maxLines, this.stderr.filter(isWithin));
    return merged([stderr, this.messagePage(maxLines, this.messages.filter(isWithin))], maxLines);
  }

  eventsBetween(from: number, to: number): LogLine[] {
    return this.events.filter(({ t }) => t >= from && t <= to);
  }

  stderrTail(): string {
    const { lines } = this.stderrPage(TAIL_LINES);
    const text = lines.map((line) => line.text).join('\n');
    return text
      .slice(-TAIL_CHARACTERS)
      .replace(/^[\uDC00-\uDFFF]/, '')
      .trimEnd();
  }

  private messagePage(maxLines: number, messages = this.messages): LogPage {
    const lines: LogLine[] = [];
    let index = messages.length;
    for (let room = MAX_PAGE_BYTES; index > 0 && lines.length < maxLines && room > 0;) {
      const { t, offset, stored } = messages[--index]!;
      const bytes = this.readBytes(offset, Math.min(stored, MAX_LINE_BYTES));
      lines.push(messageLine(t, bytes));
      room -= bytes.length;
    }
    return { lines: lines.reverse(), truncated: index > 0 };
  }

  private stderrPage(maxLines: number, stderr = this.stderr): LogPage {
    const chunks: Chunk[] = [];
    let index = stderr.length;
    let room = MAX_PAGE_BYTES;
    for (let lineFeeds = 0; index > 0 && lineFeeds <= maxLines && room > 0;) {
      const { t, offset, stored } = stderr[--index]!;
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
