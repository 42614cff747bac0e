import { isUtf8 } from 'node:buffer';
import { dirname } from 'node:path';
import { parsedJson } from '../../shared/json/outline';
import { RECORDING_FORMAT, RECORDING_VERSION } from '../../shared/recording/records';
import type { FrameRecord, MessageFacts, RecordingHeader, Sender } from '../../shared/recording/records';
import { secretValuesOf } from '../../shared/secrets';
import { SecretFinder, ValueFinder } from '../../shared/secrets/finder';
import { isDistinctive } from '../../shared/secrets/known-values';
import type { Range } from '../../shared/secrets/ranges';
import { GENERATED_BY } from '../../shared/version';
import {
  ENTRY,
  ENTRY_HEADER_BYTES,
  entrySize,
  LENGTH_OFFSET,
  MAX_LEARNED_SECRETS,
  TIME_OFFSET,
} from './batch';
import type { Control, Cut, FrameOrigin, Loss, StderrCut, Stream, WorkerSetup } from './batch';
import { BodyFilter } from './body-filter';
import { ChatterFilter } from './chatter-filter';
import { FrameAssembler, type CutFrame } from './frame-assembler';
import { maskHeader, maskRecord } from './mask-records';
import { RecordFile } from './record-file';
import { StderrMasker } from './stderr-masker';
import { keyHashes, MAX_SENT_SECRETS, toStoredFrame, type StoredFrame } from './stored-frame';

const LINE_FEED = 0x0a;
const NO_BYTES = Buffer.alloc(0);

/** Turns the recorder's batches into the records of one file. */
export class SessionWriter {
  private readonly file: RecordFile;
  private readonly assemblers: Record<Sender | 'frame', FrameAssembler>;
  private readonly secrets: string[];
  private learned: string[] = [];
  /** The latest secrets in calls' arguments, which a server may quote without their names. */
  private sent: string[] = [];
  private finder: SecretFinder;
  /** What is masked even without redaction: credentials that requests carried, which a reply may quote. */
  private credentialFinder: SecretFinder | undefined;
  private readonly redacts: boolean;
  private readonly serverName: string;
  private readonly home: string;
  private readonly stderrMasker: StderrMasker | undefined;
  private readonly bodyFilter: BodyFilter | undefined;
  private readonly chatter: ChatterFilter;
  private readonly peers = { client: '', server: '' };
  /** Streams that a gap left in mid-line, with the bytes passed over since. */
  private readonly skipped = new Map<Stream, number>();
  private nextFrame: FrameOrigin & { from: Sender } = { from: 'client' };
  private seq = 0;
  private t = 0;

  constructor(setup: WorkerSetup) {
    const header: RecordingHeader = {
      format: RECORDING_FORMAT,
      version: RECORDING_VERSION,
      ...setup.header,
      generated_by: GENERATED_BY,
    };
    const secrets = [...setup.secretValues, ...secretValuesOf(header)];
    this.secrets = secrets;
    this.file = new RecordFile(setup.path, header.redacted ? maskHeader(header, secrets) : header);
    this.redacts = header.redacted;
    this.serverName = `${header.label} ${header.package ?? ''}`;
    this.finder = new SecretFinder(secrets, this.serverName);
    // This thread does not know a home folder that was chosen by a flag.
    this.home = dirname(dirname(setup.path));
    if (header.redacted && header.bodies) this.stderrMasker = new StderrMasker(secrets);
    if (!header.bodies) this.bodyFilter = new BodyFilter();
    this.chatter = new ChatterFilter(this.file, () => this.t);
    const assembler = (): FrameAssembler => new FrameAssembler(setup.maxFrameBytes);
    this.assemblers = { client: assembler(), server: assembler(), frame: assembler() };
  }

  writeBatch(batch: Buffer): void {
    for (let at = 0; at < batch.length;) {
      const kind = batch[at];
      this.setTime(batch.readDoubleLE(at + TIME_OFFSET));
      const start = at + ENTRY_HEADER_BYTES;
      const bytes = batch.subarray(start, start + batch.readUInt32LE(at + LENGTH_OFFSET));
      at += entrySize(bytes.length);
      if (kind === ENTRY.client) this.takeLines('client', bytes);
      else if (kind === ENTRY.server) this.takeLines('server', bytes);
      else if (kind === ENTRY.stderr) this.takeStderr(bytes);
      else if (kind === ENTRY.control) this.takeControl(JSON.parse(bytes.toString()) as Control);
      else this.writeFrame(this.nextFrame.from, this.assemblers.frame.finish(bytes), this.nextFrame);
    }
    this.file.checkpoint(this.t);
  }

  touch(): void {
    this.file.touch();
  }

  seal(time: number): void {
    this.setTime(time);
    this.writeTails();
    this.file.seal(this.t);
  }

  private setTime(time: number): void {
    this.t = Math.round(time * 1000) / 1000;
  }

  private takeLines(from: Sender, chunk: Buffer): void {
    const assembler = this.assemblers[from];
    let start = this.resynchronise(from, chunk);
    for (let end; (end = chunk.indexOf(LINE_FEED, start) + 1) > 0; start = end) {
      this.writeFrame(from, assembler.finish(chunk.subarray(start, end)));
      if (from === 'server') end = this.chatter.passOver(chunk, end);
    }
    if (start < chunk.length) assembler.add(chunk.subarray(start));
  }

  private takeStderr(chunk: Buffer): void {
    const bytes = chunk.subarray(this.resynchronise('stderr', chunk));
    this.writeStderr(this.stderrMasker?.push(bytes) ?? { bytes, masked: [] });
  }

  private takeControl(control: Control | Cut): void {
    if (control.type === 'loss') return this.takeLoss(control);
    if (control.type === 'chatter') return this.chatter.count(control.kind, control.frames, control.bytes);
    if (control.type === 'stderr-cut') return this.takeStderrCut(control);
    if (control.type === 'secrets') return this.learn(control.values);
    if (control.type === 'next-frame') {
      this.nextFrame = control;
      return;
    }
    if (control.type === 'exit') this.writeTails();
    const record = maskRecord(control, this.redacts ? this.finder : this.credentialFinder);
    this.file.append(Object.assign({ type: control.type, t: this.t }, record));
  }

  private learn(values: string[]): void {
    this.learned = [...this.learned, ...values].slice(-MAX_LEARNED_SECRETS);
    if (!this.redacts) this.credentialFinder = new ValueFinder(this.learned);
    this.renewFinders();
  }

  private learnSent(spellings: string[]): void {
    const values = spellings.map(
      (spelling) => (parsedJson(`"${spelling}"`) as string | undefined) ?? spelling,
    );
    const fresh = values.filter((value) => isDistinctive(value) && !this.sent.includes(value));
    if (fresh.length === 0) return;
    this.sent = [...this.sent, ...fresh].slice(-MAX_SENT_SECRETS);
    this.renewFinders();
  }

  private renewFinders(): void {
    const values = [...this.secrets, ...this.learned, ...this.sent];
    this.finder = new SecretFinder(values, this.serverName);
    this.stderrMasker?.lookFor(values);
  }

  /** The masker reads the end of what was cut, so that it knows a secret which began there. */
  private takeStderrCut({ bytes, context }: StderrCut): void {
    const begun = this.stderrMasker?.discard() ?? 0;
    this.stderrMasker?.push(Buffer.from(context, 'latin1'));
    this.stderrMasker?.end();
    this.file.append({ type: 'unstored', t: this.t, kind: 'stderr', bytes: begun + bytes, frames: 0 });
  }

  /** The line that the loss broke into is lost with it. */
  private takeLoss({ stream, bytes, midLine }: Loss): void {
    if (stream === 'frame') return this.writeGap(bytes);
    const begun = stream === 'stderr' ? (this.stderrMasker?.discard() ?? 0) : this.assemblers[stream].length;
    if (stream !== 'stderr') this.assemblers[stream].reset();
    this.writeGap(begun + bytes + (this.skipped.get(stream) ?? 0));
    if (midLine) this.skipped.set(stream, 0);
    else this.skipped.delete(stream);
  }

  /** Where in the chunk recording goes on: after a gap, at the next line. */
  private resynchronise(stream: Stream, chunk: Buffer): number {
    const skipped = this.skipped.get(stream);
    if (skipped === undefined) return 0;
    const lineEnd = chunk.indexOf(LINE_FEED) + 1;
    if (lineEnd === 0) {
      this.skipped.set(stream, skipped + chunk.length);
      return chunk.length;
    }
    this.skipped.delete(stream);
    this.writeGap(skipped + lineEnd);
    return lineEnd;
  }

  private writeTails(): void {
    for (const from of ['client', 'server'] as const) {
      const assembler = this.assemblers[from];
      if (assembler.length > 0) this.writeFrame(from, assembler.finish(NO_BYTES), { unterminated: true });
    }
    if (this.stderrMasker) this.writeStderr(this.stderrMasker.end());
    for (const bytes of this.skipped.values()) this.writeGap(bytes);
    this.skipped.clear();
    this.chatter.flush();
  }

  private writeFrame(
    from: Sender,
    source: Buffer | CutFrame,
    extra?: FrameOrigin & { unterminated?: true },
  ): void {
    // Asked before masking, which changes the bytes in place.
    const isMisencoded = Buffer.isBuffer(source) && !isUtf8(source);
    const whole = this.readFrame(source);
    if (this.redacts && whole.sentSecrets) this.learnSent(whole.sentSecrets);
    const frame = this.bodyFilter?.apply(whole, from, extra?.scope) ?? whole;
    if (from === 'client') this.chatter.noteClient(frame);
    else if (!this.chatter.admits(frame)) return;
    for (const message of frame.messages) this.dropRepeatedPeer(from, message);
    const record: FrameRecord = {
      type: 'frame',
      seq: ++this.seq,
      t: this.t,
      from,
      wire: frame.wire,
      stored: frame.bytes.length,
      messages: frame.messages,
      stray: frame.stray,
      masked: offsetsAndLengths(frame.masked),
      cut_at: frame.cutAt,
      not_utf8: isMisencoded || undefined,
      unterminated: extra?.unterminated,
      exchange: extra?.exchange,
      scope: extra?.scope,
    };
    this.file.append(record, frame.bytes);
  }

  /** Even where nothing is masked, a secret gets no plain hash: hashes go into files that are shared. */
  private readFrame(source: Buffer | CutFrame): StoredFrame {
    const frame = toStoredFrame(source, this.redacts ? this.finder : this.credentialFinder);
    if (!frame.messages.some(({ hash }) => hash !== undefined)) return frame;
    const judged = this.redacts
      ? frame
      : toStoredFrame(Buffer.isBuffer(source) ? Buffer.from(source) : source, this.finder);
    keyHashes(frame, judged, this.home);
    return frame;
  }

  private dropRepeatedPeer(from: Sender, message: MessageFacts): void {
    if (!message.peer) return;
    const peer = JSON.stringify(message.peer);
    if (peer === this.peers[from]) message.peer = undefined;
    this.peers[from] = peer;
  }

  private writeStderr({ bytes, masked }: { bytes: Buffer; masked: Range[] }): void {
    if (bytes.length === 0) return;
    const stored = this.bodyFilter ? NO_BYTES : bytes;
    this.file.append(
      {
        type: 'stderr',
        t: this.t,
        wire: bytes.length,
        stored: stored.length,
        masked: offsetsAndLengths(masked),
      },
      stored,
    );
  }

  private writeGap(bytes: number): void {
    if (bytes > 0) this.file.append({ type: 'gap', t: this.t, bytes });
  }
}

function offsetsAndLengths(ranges: Range[]): FrameRecord['masked'] {
  return ranges.length > 0 ? ranges.map(([start, end]) => [start, end - start]) : undefined;
}
