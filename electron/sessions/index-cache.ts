// An index file is a line of JSON, the image of a fold, and the CRC-32 of both.
import { createHash } from 'node:crypto';
import { readdirSync, realpathSync, rmSync, statSync, type Stats } from 'node:fs';
import { mkdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import type { ReadBytes } from '../../shared/measure/location';
import type { SessionFold } from '../../shared/measure/session-fold';
import { BUILD } from '../files/cache-file';
import { homeFolder } from '../files/paths';
import { writeAtomically } from '../files/write-atomically';
import { BLOCK_BYTES, LINE_FEED, ReadableFile, ReadWindow } from '../recording/readable-file';
import type { ReadingPlace, RecordingReader } from '../recording/reader';
import { foldOfImage, imageOf } from './fold-image';

/** A session with fewer rows is read in about a tenth of a second. */
export const INDEXED_FROM_ROWS = 10_000;
/** A live session is stored again each time it has grown this much, which keeps the total cost linear. */
const LIVE_GROWTH = 1.5;
/** What a recording spends on a row is more than this. */
const LEAST_ROW_BYTES = 16;
const MAX_HEAD_BYTES = 32_000;
const CRC_BYTES = 4;
/** By then, nobody is still writing a temporary file. */
const ABANDONED_MS = 3_600_000;

interface Head {
  build: string;
  recording: string;
  /** Of the recording when it was opened. */
  stamp: string;
  place: ReadingPlace;
  /** Of the recording up to that place. */
  crc: number;
  graphBytes: number;
}

const indexFolder = (): string => join(homeFolder(), 'cache', 'index');

function locate(given: string, folder = indexFolder()): { path: string; recording: string } {
  const recording = realpathSync(given);
  return { path: join(folder, createHash('sha256').update(recording).digest('hex').slice(0, 32)), recording };
}

/** No program can set `ctimeMs`, so an edit shows even if the size and the date are put back. */
const stampOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): string => [ino, size, mtimeMs, ctimeMs].join();

/** The CRC-32 of a file's start, taken a block at a time. */
class RunningCrc {
  offset = 0;
  value = 0;
  private readonly window: ReadWindow;

  constructor(file: ReadableFile) {
    this.window = new ReadWindow(file);
  }

  /** Says whether there is more before `end`. */
  advance(end: number): boolean {
    const length = Math.min(BLOCK_BYTES, end - this.offset);
    if (length > 0) this.value = crc32(this.window.view(this.offset, length), this.value);
    this.offset += length;
    return this.offset < end;
  }
}

async function crcOf(file: ReadableFile, end: number): Promise<number> {
  const crc = new RunningCrc(file);
  while (crc.advance(end)) await setImmediate();
  return crc.value;
}

function readHead(index: ReadableFile): { head: Head; end: number } {
  const start = index.read(0, MAX_HEAD_BYTES);
  const end = start.indexOf(LINE_FEED) + 1;
  return { head: JSON.parse(start.toString('utf8', 0, end)) as Head, end };
}

function* withCrc(pieces: Uint8Array[]): Generator<Uint8Array> {
  let crc = 0;
  for (const piece of pieces) {
    // Given no bytes, zlib starts afresh.
    if (piece.length > 0) crc = crc32(piece, crc);
    yield piece;
  }
  const trailer = Buffer.alloc(CRC_BYTES);
  trailer.writeUInt32LE(crc);
  yield trailer;
}

function remove(path: string): void {
  try {
    rmSync(path, { force: true });
  } catch {
    // In a home that cannot be written, it is passed over each time.
  }
}

function isNeeded(path: string): boolean {
  let index: ReadableFile | undefined;
  try {
    index = new ReadableFile(path);
    if (path.endsWith('.tmp')) return Date.now() - index.stats.mtimeMs < ABANDONED_MS;
    const { recording, stamp, place } = readHead(index).head;
    const { ino, size } = statSync(recording);
    return stamp.startsWith(`${ino},`) && size >= place.offset;
  } catch {
    return false;
  } finally {
    index?.close();
  }
}

/** Removes each index whose recording is gone, cut or replaced. It never throws. */
export function sweepIndexes(): void {
  const folder = indexFolder();
  try {
    for (const name of readdirSync(folder)) if (!isNeeded(join(folder, name))) remove(join(folder, name));
  } catch {
    // There is no index yet.
  }
}

/** The stored fold of one open recording. Whatever goes wrong with it costs only time. */
export class IndexCache {
  /** Settles once nothing is being written. */
  saving: Promise<void> = Promise.resolve();
  private readonly folder = indexFolder();
  private readonly stamp: string;
  private readonly crc: RunningCrc;
  /** How far the stored index goes. */
  private storedOffset = 0;
  /** The recording was touched since then, so that each opening would have to check all its bytes. */
  private hasOldStamp = false;

  constructor(
    private readonly reader: RecordingReader,
    private readonly fromRows: number,
  ) {
    this.stamp = stampOf(reader.file.stats);
    this.crc = new RunningCrc(reader.file);
  }

  /** The stored fold, if it is of these very bytes. The reader is then moved to where that ends. */
  async restore(readBytes: ReadBytes): Promise<SessionFold | undefined> {
    // Most sessions are small, and are spared the look.
    if (this.reader.file.size < this.fromRows * LEAST_ROW_BYTES) return undefined;
    let index: ReadableFile | undefined;
    try {
      index = new ReadableFile(locate(this.reader.file.path, this.folder).path);
      const { head, end } = readHead(index);
      if (await this.holds(index, head)) return this.resume(index, head, end, readBytes);
      remove(index.path);
    } catch {
      // There is none, or it is replaced once the recording has been read.
    } finally {
      index?.close();
    }
    return undefined;
  }

  /** Keeps up with the reader, by one block. Says whether there is more. */
  follow({ rows }: SessionFold): boolean {
    return rows.length >= this.fromRows && this.crc.advance(this.reader.offset);
  }

  isDue({ rows }: SessionFold, isLive: boolean): boolean {
    const { offset } = this.reader;
    if (rows.length < this.fromRows || this.crc.offset !== offset) return false;
    return isLive
      ? offset >= this.storedOffset * LIVE_GROWTH
      : offset > this.storedOffset || this.hasOldStamp;
  }

  /** Writes in the background. A live fold is copied first; any other is given up if it changes meanwhile. */
  save(fold: SessionFold, isLive: boolean): void {
    const { place } = this.reader;
    this.storedOffset = place.offset;
    this.hasOldStamp = false;
    try {
      const { path, recording } = locate(this.reader.file.path, this.folder);
      const { graph, arrays } = imageOf(fold);
      const head: Head = {
        build: BUILD,
        recording,
        stamp: this.stamp,
        place,
        crc: this.crc.value,
        graphBytes: graph.length,
      };
      const pieces = [
        Buffer.from(`${JSON.stringify(head)}\n`),
        graph,
        ...(isLive ? arrays.map((array) => array.slice()) : arrays),
      ];
      const beforeReplacing = async (): Promise<void> => {
        await stat(recording);
        if (!isLive && this.reader.offset !== place.offset) throw new Error('The recording has grown.');
      };
      this.saving = this.saving
        .then(() => mkdir(this.folder, { recursive: true, mode: 0o700 }))
        .then(() => writeAtomically(path, withCrc(pieces), { mode: 0o600, beforeReplacing }))
        .then(sweepIndexes, () => undefined);
    } catch {
      // The recording was deleted.
    }
  }

  private async holds(index: ReadableFile, { build, stamp, place, crc }: Head): Promise<boolean> {
    const { file } = this.reader;
    const end = index.size - CRC_BYTES;
    if (build !== BUILD || (await crcOf(index, end)) !== index.read(end, CRC_BYTES).readUInt32LE())
      return false;
    if (stamp === this.stamp) return true;
    // What counts as damage can depend on bytes further on.
    return (
      place.damage.places === 0 && place.offset <= file.size && (await crcOf(file, place.offset)) === crc
    );
  }

  private resume(index: ReadableFile, head: Head, start: number, readBytes: ReadBytes): SessionFold {
    let at = start + head.graphBytes;
    const fill = ({ buffer, length }: Uint8Array): void => {
      if (index.read(at, length, Buffer.from(buffer)).length < length)
        throw new Error('The index is cut short.');
      at += length;
    };
    const fold = foldOfImage(index.read(start, head.graphBytes), fill, readBytes);
    this.reader.place = head.place;
    this.storedOffset = this.crc.offset = head.place.offset;
    this.crc.value = head.crc;
    this.hasOldStamp = head.stamp !== this.stamp;
    return fold;
  }
}
