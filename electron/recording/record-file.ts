import { createHash } from 'node:crypto';
import { closeSync, fstatSync, futimesSync, mkdirSync, openSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import type { HashRecord, RecordingHeader, SessionRecord } from '../../shared/recording/records';

const BUFFER_BYTES = 256 * 1024;
const LINE_FEED = Buffer.from('\n');

/** A new recording: appends records, and keeps the running hash of all that it wrote. */
export class RecordFile {
  private readonly descriptor: number;
  private readonly hash = createHash('sha256');
  private readonly buffer = Buffer.allocUnsafeSlow(BUFFER_BYTES);
  /** Some file systems give no file a count of links. */
  private readonly countsLinks: boolean;
  private used = 0;
  private hasUncheckedRecords = false;

  constructor(path: string, header: RecordingHeader) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    this.descriptor = openSync(path, 'ax', 0o600);
    this.countsLinks = fstatSync(this.descriptor).nlink > 0;
    this.addLine(header);
    this.drain();
  }

  append(record: SessionRecord, bytes?: Uint8Array): void {
    this.hasUncheckedRecords = true;
    this.addLine(record);
    if (!bytes) return;
    this.add(bytes);
    this.add(LINE_FEED);
  }

  checkpoint(t: number): void {
    if (this.hasUncheckedRecords) this.writeHash('checkpoint', t);
  }

  /** No hash covers the seal's own time, so it repeats that of a checkpoint, which the seal does cover. */
  seal(t: number): void {
    this.failIfDeleted();
    this.writeHash('checkpoint', t);
    this.writeHash('seal', t);
    closeSync(this.descriptor);
  }

  /** Tells readers that the session is live. */
  touch(): void {
    this.failIfDeleted();
    const now = new Date();
    try {
      futimesSync(this.descriptor, now, now);
    } catch {
      // A file system that cannot set times can still hold the recording.
    }
  }

  /** Writing on would fill the disk with what nobody can open. */
  private failIfDeleted(): void {
    if (this.countsLinks && fstatSync(this.descriptor).nlink === 0) throw new Error('its file was deleted');
  }

  private writeHash(type: HashRecord['type'], t: number): void {
    const sha256 = this.hash.copy().update(this.buffer.subarray(0, this.used)).digest('hex');
    this.addLine({ type, t, sha256 });
    this.drain();
    this.hasUncheckedRecords = false;
  }

  private addLine(value: RecordingHeader | SessionRecord): void {
    const line = `${JSON.stringify(value)}\n`;
    // UTF-8 takes at most three bytes for each unit of a string.
    if (this.used + line.length * 3 <= BUFFER_BYTES) this.used += this.buffer.write(line, this.used);
    else this.add(Buffer.from(line));
  }

  private add(bytes: Uint8Array): void {
    if (this.used + bytes.length > BUFFER_BYTES) this.drain();
    if (bytes.length > BUFFER_BYTES) return this.write(bytes);
    this.buffer.set(bytes, this.used);
    this.used += bytes.length;
  }

  private drain(): void {
    this.write(this.buffer.subarray(0, this.used));
    this.used = 0;
  }

  private write(bytes: Uint8Array): void {
    this.hash.update(bytes);
    for (let at = 0; at < bytes.length;) at += writeSync(this.descriptor, bytes, at);
  }
}
