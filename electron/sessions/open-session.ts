import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../shared/errors';
import { member, sourceOf, tryOutline } from '../../shared/json/outline';
import type { ReadBytes } from '../../shared/measure/location';
import type { Call, SessionReport, SessionState, SessionSummary } from '../../shared/measure/report';
import { hostOfClient } from '../../shared/hosts/hosts';
import { SessionFold } from '../../shared/measure/session-fold';
import type { RecordingHeader } from '../../shared/recording/records';
import { countOf, formatCount } from '../../shared/text/format';
import type { ReadableFile } from '../recording/readable-file';
import { endsWithSeal, RecordingReader, touchedLately, type OnRecord } from '../recording/reader';
import { IndexCache, INDEXED_FROM_ROWS } from './index-cache';

/** The index is stored once the first questions have their answers, or else when the session is closed. */
const SAVE_AFTER_MS = 1000;

/** Opens a recording and reads all that it holds so far. The caller closes it. */
export async function openSession(path: string): Promise<OpenSession> {
  const session = new OpenSession(path);
  try {
    await session.refresh();
  } catch (error) {
    session.close();
    throw error;
  }
  return session;
}

export async function withSession<Result>(
  path: string,
  use: (session: OpenSession) => Result | Promise<Result>,
): Promise<Result> {
  const session = await openSession(path);
  try {
    return await use(session);
  } finally {
    session.close();
  }
}

/** Undefined if the file is gone or is no recording. */
export function readHeader(path: string): RecordingHeader | undefined {
  try {
    const reader = new RecordingReader(path);
    reader.file.close();
    return reader.header;
  } catch {
    return undefined;
  }
}

/** The arguments of a `tools/call` request, as JSON text. Null if it cannot be read. */
export function argumentsIn(bytes: Uint8Array): string | null {
  const request = tryOutline(bytes, 2);
  if (!request) return null;
  const given = member(member(request, 'params'), 'arguments');
  return given ? sourceOf(bytes, given) : '{}';
}

/** A recording and its fold. It can be asked at any time, even while `refresh` is still reading. */
export class OpenSession {
  readonly path: string;
  /** Another takes its place if there is a stored one, before `restored` settles. */
  fold: SessionFold;
  readonly cache: IndexCache;
  readonly file: ReadableFile;
  state: SessionState;
  /** Rises whenever an answer might have changed. */
  revision = 0;
  /** False until the first `refresh` has reached the end of the file. */
  indexed = false;
  private readonly reader: RecordingReader;
  private readonly sizeAtOpening: number;
  private reported?: { revision: number; report: SessionReport };
  private restoring?: Promise<void>;
  private saveTimer?: NodeJS.Timeout;
  private closed = false;
  private deleted = false;

  /** Reads the header alone. */
  constructor(path: string, indexedFromRows = INDEXED_FROM_ROWS) {
    this.reader = new RecordingReader(path);
    this.path = resolve(path);
    this.file = this.reader.file;
    this.sizeAtOpening = this.file.size;
    this.fold = new SessionFold(this.reader.header, this.readBytes);
    this.cache = new IndexCache(this.reader, indexedFromRows);
    this.state = this.stateIf(endsWithSeal(this.file));
  }

  /** Takes up the stored index, if there is one that holds. The first `refresh` starts with this. */
  restored(): Promise<void> {
    return (this.restoring ??= this.cache.restore(this.readBytes).then((fold) => {
      if (!fold) return;
      this.fold = fold;
      this.revision++;
    }));
  }

  /** Reads what is new, yielding between blocks. True if the session grew or changed its state. */
  async refresh(): Promise<boolean> {
    const before = this.revision;
    await this.restored();
    if (this.closed) return false;
    const { nlink } = this.file.stats;
    this.file.update();
    if (nlink > 0 && this.file.stats.nlink === 0) {
      this.deleted = true;
      this.revision++;
    }
    while (this.readSome()) {
      await setImmediate();
      if (this.closed) return false;
    }
    const state = this.stateIf(this.reader.sealed);
    if (state !== this.state || !this.indexed) this.revision++;
    this.state = state;
    this.indexed = true;
    if (this.cache.isDue(this.fold, state === 'live'))
      this.saveTimer ??= setTimeout(() => this.save(), SAVE_AFTER_MS).unref();
    return this.revision !== before;
  }

  report(): SessionReport {
    if (this.reported?.revision !== this.revision) {
      this.reported = {
        revision: this.revision,
        report: this.fold.report(this.state, this.warnings(), this.reader.damage.bytes),
      };
    }
    return this.reported.report;
  }

  /** Where the last whole record that has been read ends. */
  get wholeBytes(): number {
    return this.reader.offset;
  }

  calls(): Call[] {
    return [...this.fold.calls];
  }

  summary(): SessionSummary {
    const { header, state, client, declared, delivered, frames, failure, starting } = this.report();
    return {
      id: header.id,
      path: this.path,
      label: header.label,
      package: header.package ?? null,
      startedAt: header.started_at,
      state,
      origin: header.origin,
      clientName: client?.name ?? null,
      declaredBytes: declared?.bytes ?? null,
      toolCount: declared?.toolCount ?? 0,
      delivered,
      frames,
      fileBytes: this.file.size,
      failure: failure?.reason ?? null,
      ...(starting && { starting: true }),
      discoveryOnly: this.fold.discoveryOnly,
      external: false,
    };
  }

  /** The message as stored, or only the head of a frame that was cut. Null if its bytes were not kept. */
  readMessage(row: number, maxBytes = Infinity): Uint8Array | null {
    const { offset, stored, cutAt } = this.fold.rows.location(row);
    return stored === 0 ? null : this.file.read(offset, Math.min(cutAt ?? stored, maxBytes));
  }

  /** As JSON text, with secrets masked. Null if the recording does not hold them. */
  argumentsOf(call: Call): string | null {
    const bytes = this.readMessage(call.requestRow);
    return bytes && argumentsIn(bytes);
  }

  close(): void {
    if (this.saveTimer) this.save();
    this.closed = true;
    this.reader.close();
  }

  private save(): void {
    clearTimeout(this.saveTimer);
    this.saveTimer = undefined;
    const isLive = this.state === 'live';
    if (!this.cache.isDue(this.fold, isLive)) return;
    // A report sorts the fold's samples in place, which must not happen while they are being written.
    this.report();
    this.cache.save(this.fold, isLive);
  }

  private readonly readBytes: ReadBytes = (offset, length) => this.file.read(offset, length);

  private readonly add: OnRecord = (record, bodyOffset, offset) => this.fold.add(record, bodyOffset, offset);

  private readSome(): boolean {
    const { offset } = this.reader;
    const more = this.reader.readSome(this.add);
    if (this.reader.offset !== offset) this.revision++;
    return this.cache.follow(this.fold) || more;
  }

  private stateIf(sealed: boolean): SessionState {
    if (sealed) return 'ended';
    return this.fold.stateUnsealed(
      touchedLately(this.file.stats.mtimeMs),
      this.reader.trailingBytes > 0,
      hostOfClient,
    );
  }

  private warnings(): string[] {
    if (!this.indexed) return ['The recording is still being read, so these figures will grow.'];
    const { damage, trailingBytes, sealed } = this.reader;
    const trailing = countOf(trailingBytes, 'byte');
    const warnings: string[] = [];
    if (this.deleted)
      warnings.push('The recording was deleted. What it held can be read only until it is closed.');
    if (damage.places > 0) {
      warnings.push(
        `The recording is damaged in ${countOf(damage.places, 'place')}, from byte ${formatCount(damage.firstOffset)}. ` +
          `With ${countOf(damage.bytes, 'byte')} skipped, every figure is partial.`,
      );
    }
    // A file that is seen to grow is only in the middle of a write.
    const writing = this.state === 'live' && this.file.size !== this.sizeAtOpening;
    if (trailingBytes > 0 && sealed) {
      warnings.push(`The recording goes on for ${trailing} after its seal. Nothing there is counted.`);
    } else if (trailingBytes > 0 && !writing) {
      warnings.push(`The recording is cut short inside a record. It is read without its last ${trailing}.`);
    } else if (this.state === 'interrupted') {
      warnings.push('The recording is cut short: it has no seal, so the end of the session may be missing.');
    }
    return warnings;
  }
}

/** Remembers an answer until its session changes or is let go. A failure is not kept. */
export function perRevision<Answer>(
  compute: (session: OpenSession) => Answer | Promise<Answer>,
): (session: OpenSession) => Promise<Answer> {
  const answers = new WeakMap<OpenSession, { revision: number; answer: Promise<Answer> }>();
  return (session) => {
    const { revision } = session;
    const known = answers.get(session);
    if (known?.revision === revision) return known.answer;
    const answer = Promise.resolve(compute(session));
    answers.set(session, { revision, answer });
    answer.catch(() => answers.delete(session));
    return answer;
  };
}

/** A row's stored bytes. Null if they were not kept, or only in part. */
export function wholeFrame(session: OpenSession, row: number): Uint8Array | null {
  const { rows } = session.fold;
  if (row >= rows.length) throw new InputError(`This session has no row ${row}.`);
  return rows.location(row).cutAt === undefined ? session.readMessage(row) : null;
}
