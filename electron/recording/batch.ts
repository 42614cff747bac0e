/** What passes between the recorder and its worker. A batch is a run of entries: kind, length, time, bytes. */
import type {
  ExitRecord,
  GapRecord,
  HttpRecord,
  NoteRecord,
  RecordingHeader,
  Sender,
} from '../../shared/recording/records';

export type Stream = Sender | 'stderr';
export type AppendedRecord =
  Omit<NoteRecord, 't'> | Omit<ExitRecord, 't'> | Omit<HttpRecord, 't'> | Omit<GapRecord, 't'>;

export interface FrameOrigin {
  exchange?: number;
  scope?: string;
}

export const ENTRY = { client: 0, server: 1, stderr: 2, frame: 3, control: 4 } as const;
/** Of the secrets that are learned on the way, the latest so many are masked. */
export const MAX_LEARNED_SECRETS = 256;
/** How long entries gather before they are written. */
export const BATCH_MS = 20;
export const LENGTH_OFFSET = 4;
export const TIME_OFFSET = 8;
export const ENTRY_HEADER_BYTES = 16;

/** Padded, since V8 copies to shared memory a byte at a time unless it is aligned. */
export function entrySize(length: number): number {
  return (Math.ceil(length / ENTRY_HEADER_BYTES) + 1) * ENTRY_HEADER_BYTES;
}

export function writeEntryHeader(
  view: DataView,
  at: number,
  kind: number,
  time: number,
  length: number,
): void {
  view.setUint8(at, kind);
  view.setUint32(at + LENGTH_OFFSET, length, true);
  view.setFloat64(at + TIME_OFFSET, time, true);
}

/** Bytes that were dropped. `midLine` says that the stream's next byte does not start a line. */
export interface Loss {
  type: 'loss';
  stream: Stream | 'frame';
  bytes: number;
  midLine: boolean;
}

/** Stderr that is past its limit. `context` is the end of it, as Latin-1: for finding secrets, never for storing. */
export interface StderrCut {
  type: 'stderr-cut';
  bytes: number;
  context: string;
}

/** Lines of a flood that the relay's side left out, so that the backlog keeps room for requests and replies. */
export interface SkippedChatter {
  type: 'chatter';
  kind: 'stray' | 'logs';
  frames: number;
  bytes: number;
}

/** What stands for traffic that is counted but not stored. */
export type Cut = StderrCut | SkippedChatter;

/** The JSON in a control entry. `next-frame` describes the frame entry that follows it. */
export type Control =
  | AppendedRecord
  | Loss
  | { type: 'secrets'; values: string[] }
  | ({ type: 'next-frame'; from: Sender } & FrameOrigin);

export interface WorkerSetup {
  path: string;
  header: Omit<RecordingHeader, 'format' | 'version' | 'generated_by'>;
  secretValues: string[];
  maxFrameBytes: number;
  ring: SharedArrayBuffer;
}

/** What the ring had no room for. The worker sends each batch back once it is written, so that its memory is used again. */
export interface Batch {
  buffer: ArrayBuffer;
  length: number;
}

export type ToWorker = Batch | 'wake' | 'flush' | { sealAt: number };
export type FromWorker = Batch | 'ready' | 'sealed';
