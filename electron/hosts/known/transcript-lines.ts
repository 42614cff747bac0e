// What the hosts that write JSON Lines have in common: reading on from an offset, a line at a time.
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import { isObject } from '../../../shared/protocol/tool';
import type { TranscriptLog, TranscriptReader } from './transcript-reader';

const CHUNK_BYTES = 1024 * 1024;
const MAX_LINE_BYTES = 32 * 1024 * 1024;
const MARK_BYTES = 4096;
/** Enough of a row's first key to tell where another row starts. */
const OPENING_BYTES = 12;
const NEWLINE = 0x0a;
const RETURN = 0x0d;
const CLOSING_BRACE = 0x7d;

/** Used again for each chunk, since a gigabyte of new buffers keeps the garbage collector busy. */
const spareBuffers: Buffer[] = [];

export type Row = Record<string, unknown>;

export interface LineContext<Carried> {
  log: TranscriptLog;
  /** Change it in place. It is stored between readings. */
  carried: Carried;
  /** Where the line starts: the locator of a result in it. */
  offset: number;
}

export interface LineFormat<Carried> extends Pick<TranscriptReader, 'revision' | 'files'> {
  start(path: string): Carried;
  /** The unpacked bytes, if the file is compressed. Such a file is read whole whenever it changes. */
  unpack?(path: string): AsyncIterable<Uint8Array> | undefined;
  /** Whether a look at its bytes shows that the line adds nothing, which saves parsing it. */
  skips?(line: Buffer, context: LineContext<Carried>): boolean;
  /** The line's row without its long end, if `take` needs none of that. See `rowBefore`. */
  abridge?(line: Buffer, context: LineContext<Carried>): Row | undefined;
  /** A row that makes it throw is counted as not understood. */
  take(row: Row, context: LineContext<Carried>): void;
  /** The text of that call's result, if the row has it. */
  textIn(row: Row, id: string): string | undefined;
}

interface Cursor<Carried> {
  offset: number;
  /** Tells a file that has grown from one that was rewritten. */
  mark: string;
  carried: Carried;
}

interface Line {
  /** Null if it is over the limit. */
  bytes: Buffer | null;
  offset: number;
  /** Where the next starts. */
  end: number;
  isEnded: boolean;
}

export function jsonLinesReader<Carried>(format: LineFormat<Carried>): TranscriptReader<Cursor<Carried>> {
  return {
    revision: format.revision,
    files: format.files,
    read: (path, log, cursor) => withFile(path, (file) => readOn(format, path, file, log, cursor)),
    textOf: (path, { id, locator }) =>
      withFile(path, async (file) => {
        const unpacked = format.unpack?.(path);
        const start = unpacked ? 0 : Number(locator);
        for await (const lines of linesOf(unpacked ?? chunksOf(file, start, fstatSync(file).size), start)) {
          const line = lines.find(({ offset }) => offset >= Number(locator));
          if (!line) continue;
          const row = line.bytes && parseRow(line.bytes);
          return row ? format.textIn(row, id) : undefined;
        }
        return undefined;
      }),
  };
}

async function readOn<Carried>(
  format: LineFormat<Carried>,
  path: string,
  file: number,
  log: TranscriptLog,
  cursor: Cursor<Carried> | undefined,
): Promise<Cursor<Carried>> {
  const unpacked = format.unpack?.(path);
  const { size, ino } = fstatSync(file);
  // A file that has changed without growing was rewritten, whatever its ends say.
  const hasGrown = cursor && !unpacked && size > cursor.offset;
  const goesOn = hasGrown && cursor.mark === markOf(file, ino, cursor.offset);
  if (!goesOn) log.restart();
  let offset = goesOn ? cursor.offset : 0;
  const context = { log, carried: goesOn ? cursor.carried : format.start(path), offset };
  for await (const lines of linesOf(unpacked ?? chunksOf(file, offset, size), offset)) {
    for (const line of lines) {
      // The host may still be writing it.
      if (!line.isEnded && !(line.bytes && parseRow(line.bytes))) break;
      context.offset = line.offset;
      takeLine(format, line.bytes, context);
      offset = line.end;
    }
  }
  return { offset, mark: unpacked ? '' : markOf(file, ino, offset), carried: context.carried };
}

function takeLine<Carried>(
  format: LineFormat<Carried>,
  bytes: Buffer | null,
  context: LineContext<Carried>,
): void {
  if (!bytes) return context.log.notUnderstood('long-line');
  if (format.skips?.(bytes, context)) return;
  const row = format.abridge?.(bytes, context) ?? parseRow(bytes);
  if (!row) return bytes.toString().trim() === '' ? undefined : context.log.notUnderstood('line');
  try {
    format.take(row, context);
  } catch {
    context.log.notUnderstood('row', row.type);
  }
}

/**
 * The row up to a member that is `depth` objects deep and starts with `key`, such as `,"output":`. No string can hold
 * those bytes, and at any other depth the braces do not match. A line that was cut off gives none, even if another
 * row was then appended to it.
 */
export function rowBefore(line: Buffer, key: Buffer, depth: number): Row | undefined {
  const end = line[line.length - 1] === CLOSING_BRACE ? line.indexOf(key) : -1;
  if (end < 0 || line.includes(line.subarray(0, OPENING_BYTES), end)) return undefined;
  // Closing it in place spares a copy of its text.
  line.fill(CLOSING_BRACE, end, end + depth);
  const row = parseRow(line.subarray(0, end + depth));
  key.copy(line, end, 0, depth);
  return row;
}

function parseRow(bytes: Buffer): Row | undefined {
  if (!isUtf8(bytes)) return undefined;
  try {
    // Trimming takes off a byte order mark too.
    const row: unknown = JSON.parse(bytes.toString().trim());
    return isObject(row) ? row : undefined;
  } catch {
    return undefined;
  }
}

async function withFile<Result>(path: string, work: (file: number) => Promise<Result>): Promise<Result> {
  const file = openSync(path, 'r');
  try {
    return await work(file);
  } finally {
    closeSync(file);
  }
}

/** A short hash of the file's inode, its first bytes and those before `offset`. */
function markOf(file: number, inode: number, offset: number): string {
  const length = Math.min(offset, MARK_BYTES);
  const ends = Buffer.alloc(2 * length);
  readSync(file, ends, 0, length, 0);
  readSync(file, ends, length, length, offset - length);
  return createHash('sha256').update(String(inode)).update(ends).digest('hex').slice(0, 8);
}

/**
 * Up to the size that the file had, so that a busy host cannot keep a reading from ending. Each chunk overwrites the
 * last. The thread pool would cost more than the reads, so other work gets its turn between them.
 */
async function* chunksOf(file: number, start: number, size: number): AsyncGenerator<Uint8Array> {
  const buffer = spareBuffers.pop() ?? Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let position = start; position < size;) {
      await breathe();
      const bytesRead = readSync(file, buffer, 0, Math.min(CHUNK_BYTES, size - position), position);
      if (bytesRead === 0) return;
      position += bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    spareBuffers.push(buffer);
  }
}

/** The lines that each chunk completes, and at last any that has no newline. */
async function* linesOf(chunks: AsyncIterable<Uint8Array>, offset: number): AsyncGenerator<Line[]> {
  let parts: Buffer[] = [];
  let length = 0;
  const add = (part: Buffer): void => {
    length += part.length;
    if (length > MAX_LINE_BYTES) parts = [];
    else parts.push(part);
  };
  const finish = (isEnded: boolean): Line => {
    const bytes = length > MAX_LINE_BYTES ? null : parts.length === 1 ? parts[0]! : Buffer.concat(parts);
    const line = { bytes, offset, end: offset + length + Number(isEnded), isEnded };
    parts = [];
    length = 0;
    offset = line.end;
    return line;
  };
  for await (const bytes of chunks) {
    const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const lines: Line[] = [];
    let start = 0;
    for (const end of lineEnds(chunk)) {
      add(chunk.subarray(start, end));
      lines.push(finish(true));
      start = end + 1;
    }
    if (start < chunk.length) add(Buffer.from(chunk.subarray(start)));
    yield lines;
  }
  if (length > 0) yield [finish(false)];
}

/** Where each LF is, and each CR that no LF follows. */
function lineEnds(chunk: Buffer): number[] {
  const ends: number[] = [];
  for (const byte of [NEWLINE, RETURN]) {
    for (let at = chunk.indexOf(byte); at >= 0; at = chunk.indexOf(byte, at + 1))
      if (byte === NEWLINE || chunk[at + 1] !== NEWLINE) ends.push(at);
  }
  return ends.sort((a, b) => a - b);
}
