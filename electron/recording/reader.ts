import type { RecordingHeader, SessionRecord } from '../../shared/recording/records';
import { parseRecord, type ParsedRecord } from './parse-record';
import { readHeader } from './read-header';
import { BLOCK_BYTES, LINE_FEED, ReadableFile, ReadWindow } from './readable-file';

/** `offset` is where the record's line starts, `bodyOffset` where it ends. */
export type OnRecord = (record: SessionRecord, bodyOffset: number, offset: number) => void;

/** All that a reader remembers of what it has read. */
export type ReadingPlace = Pick<RecordingReader, 'offset' | 'sealed' | 'damage' | 'damageEnd'>;

/** An unsealed recording that was touched this recently is still being written. */
const LIVE_WITHIN_MS = 10_000;

const MAX_LINE_BYTES = 256 << 20;
const MAX_SEAL_BYTES = 512;
const OPEN_BRACE = 0x7b;

export function touchedLately(mtimeMs: number): boolean {
  // Both ways, or a file dated in the future would be live until then.
  return Math.abs(Date.now() - mtimeMs) < LIVE_WITHIN_MS;
}

export function endsWithSeal(file: ReadableFile): boolean {
  const tail = file.read(Math.max(0, file.size - MAX_SEAL_BYTES), MAX_SEAL_BYTES);
  if (tail.at(-1) !== LINE_FEED) return false;
  return parseRecord(tail.toString('utf8', tail.lastIndexOf(LINE_FEED, -2) + 1))?.record?.type === 'seal';
}

/** Reads a recording's records a block at a time, passing over their bodies, and resumes as the file grows. */
export class RecordingReader {
  readonly file: ReadableFile;
  readonly header: RecordingHeader;
  /** The end of the last whole record. */
  offset: number;
  sealed = false;
  /** The stretches that could not be read as records, and where the first one starts. */
  readonly damage = { places: 0, bytes: 0, firstOffset: 0 };
  damageEnd = -1;
  private readonly window: ReadWindow;

  /** @throws InputError */
  constructor(path: string) {
    this.file = new ReadableFile(path);
    try {
      ({ header: this.header, end: this.offset } = readHeader(this.file));
    } catch (error) {
      this.file.close();
      throw error;
    }
    this.window = new ReadWindow(this.file);
  }

  get place(): ReadingPlace {
    const { offset, sealed, damage, damageEnd } = this;
    return { offset, sealed, damage: { ...damage }, damageEnd };
  }

  /** Goes on from where another reader of the same bytes stopped. */
  set place(place: ReadingPlace) {
    Object.assign(this, place);
  }

  /** Once all is read: an unfinished record, or whatever follows the seal. */
  get trailingBytes(): number {
    return Math.max(0, this.file.size - this.offset);
  }

  /** Reads about one block, and says whether there may be more. `file.update()` notices growth. */
  readSome(onRecord: OnRecord): boolean {
    const stop = this.offset + BLOCK_BYTES;
    while (this.offset < stop) if (this.sealed || !this.readRecord(onRecord)) return false;
    return true;
  }

  close(): void {
    this.file.close();
  }

  private readRecord(onRecord: OnRecord): boolean {
    const start = this.offset;
    const bodyOffset = this.window.lineEnd(start) + 1;
    if (bodyOffset === 0) return false;
    const parsed = this.parse(start, bodyOffset - start);
    if (!parsed) return this.skipDamage(bodyOffset);
    const { record, stored } = parsed;
    const end = stored === undefined ? bodyOffset : bodyOffset + stored + 1;
    // In a finished file, a body that runs past the end has a damaged length.
    if (end > this.file.size) return endsWithSeal(this.file) && this.skipDamage(bodyOffset);
    if (this.window.byteAt(end - 1) !== LINE_FEED) return this.skipDamage(bodyOffset);
    // Among the lines of a damaged record's body, any JSON with a `type` would pass for an unknown record.
    if (!record && start === this.damageEnd) return this.skipDamage(bodyOffset);
    this.offset = end;
    this.sealed = record?.type === 'seal';
    if (record) onRecord(record, bodyOffset, start);
    return true;
  }

  private parse(start: number, length: number): ParsedRecord | undefined {
    if (length > MAX_LINE_BYTES || this.window.byteAt(start) !== OPEN_BRACE) return undefined;
    return parseRecord(this.window.text(start, length));
  }

  private skipDamage(end: number): true {
    if (this.damage.places === 0) this.damage.firstOffset = this.offset;
    if (this.offset !== this.damageEnd) this.damage.places++;
    this.damage.bytes += end - this.offset;
    this.offset = this.damageEnd = end;
    return true;
  }
}
