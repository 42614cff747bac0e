/** The relay's side of recording. It copies bytes, reads none but a flood's, and imports little: `run` loads it on every launch. */
import { Worker } from 'node:worker_threads';
import type { RecordingHeader, Sender } from '../../shared/recording/records';
import { builtFile, recordingPath } from '../files/paths';
import {
  ENTRY,
  type AppendedRecord,
  type Control,
  type Cut,
  type FrameOrigin,
  type FromWorker,
  type Loss,
  type Stream,
  type WorkerSetup,
} from './batch';
import { BatchQueue } from './batch-queue';
import { Ring } from './ring';
import { withoutChatter } from './skip-chatter';
import { StderrLimit } from './stderr-limit';

const MIB = 1024 * 1024;
const DEFAULT_LIMITS = { frameBytes: 64 * MIB, backlogBytes: 256 * MIB };
/** From this backlog on, the worker is not keeping up. */
const CROWDED_BYTES = 64 * MIB;
const RING_BYTES = MIB;
const LINE_FEED = 0x0a;

interface RecorderOptions {
  header: Omit<RecordingHeader, 'format' | 'version' | 'id' | 'started_at' | 'generated_by'>;
  secretValues: string[];
  /** Called at most once, when recording stops for good. */
  onWarning(text: string): void;
  limits?: Partial<typeof DEFAULT_LIMITS>;
}

/** No method throws or waits. Bytes are copied at once, so their buffer is the caller's to use again. */
export interface Recorder {
  readonly id: string;
  readonly path: string;
  /** The header is on disk, or recording has failed. */
  readonly ready: Promise<void>;
  observe(stream: Stream, chunk: Uint8Array): void;
  /** One whole frame, from a transport that does its own framing. */
  observeFrame(from: Sender, bytes: Uint8Array, origin?: FrameOrigin): void;
  append(record: AppendedRecord): void;
  /** More values to mask, in every frame and record from here on. */
  addSecrets(values: string[]): void;
  /** Hands what is queued to the worker now. */
  flush(): void;
  /** Writes what is left and the seal. */
  close(): Promise<void>;
}

export function startRecorder(options: RecorderOptions): Recorder {
  return new ThreadedRecorder(options);
}

class ThreadedRecorder implements Recorder {
  readonly id = randomId();
  readonly path = recordingPath(this.id);
  readonly ready: Promise<void>;
  private readonly ended: Promise<void>;
  private markReady!: () => void;
  private markEnded!: () => void;
  private state: 'open' | 'closing' | 'ended' = 'open';
  private worker: Worker | undefined;
  private readonly startedAt = performance.now();
  private readonly ring = new Ring(Ring.allocate(RING_BYTES));
  private readonly queue = new BatchQueue(this.ring, (message, transfer) =>
    this.worker?.postMessage(message, transfer),
  );
  private readonly losses = new Map<Loss['stream'], Loss>();
  private readonly stderrLimit = new StderrLimit((tail, cut) => {
    if (this.state !== 'open') return;
    this.reportLosses();
    if (cut) this.control(cut);
    this.enqueue(ENTRY.stderr, tail);
  });
  private readonly maxBacklog: number;

  constructor(private readonly options: RecorderOptions) {
    this.ready = new Promise((resolve) => (this.markReady = resolve));
    this.ended = new Promise((resolve) => (this.markEnded = resolve));
    const limits = { ...DEFAULT_LIMITS, ...options.limits };
    this.maxBacklog = limits.backlogBytes;
    const workerData: WorkerSetup = {
      path: this.path,
      header: { id: this.id, started_at: new Date().toISOString(), ...options.header },
      secretValues: options.secretValues,
      maxFrameBytes: limits.frameBytes,
      ring: this.ring.memory,
    };
    try {
      // With streams of its own, the worker cannot reach our stdout, which belongs to the protocol.
      this.worker = new Worker(builtFile('recorder-worker.js'), {
        workerData,
        execArgv: [],
        stdout: true,
        stderr: true,
        resourceLimits: { maxYoungGenerationSizeMb: 8 },
      })
        .on('message', (message: FromWorker) => this.receive(message))
        .on('error', (error) => this.fail(error))
        .on('exit', () => this.fail('its thread ended'));
    } catch (error) {
      queueMicrotask(() => this.fail(error));
    }
  }

  observe(stream: Stream, chunk: Uint8Array): void {
    if (stream === 'stderr' && this.stderrLimit.holds(chunk)) return;
    const isCrowded = stream === 'server' && this.queue.backlog > CROWDED_BYTES;
    for (const piece of isCrowded ? this.thin(chunk) : [chunk]) {
      if (this.admits(stream, piece)) this.enqueue(ENTRY[stream], piece);
    }
  }

  observeFrame(from: Sender, bytes: Uint8Array, origin: FrameOrigin = {}): void {
    if (!this.admits('frame', bytes)) return;
    this.control({ type: 'next-frame', from, exchange: origin.exchange, scope: origin.scope });
    this.enqueue(ENTRY.frame, bytes);
  }

  append(record: AppendedRecord): void {
    if (this.state !== 'open') return;
    if (record.type === 'exit') this.stderrLimit.flush();
    this.reportLosses();
    this.control(record);
  }

  addSecrets(values: string[]): void {
    if (this.state === 'open') this.control({ type: 'secrets', values });
  }

  flush(): void {
    if (this.state !== 'open') return;
    this.reportLosses();
    this.queue.flush();
  }

  close(): Promise<void> {
    this.stderrLimit.flush();
    this.flush();
    if (this.state === 'open') {
      this.state = 'closing';
      this.worker?.ref();
      this.worker?.postMessage({ sealAt: performance.now() - this.startedAt });
    }
    return this.ended;
  }

  /** Under a flood, a server's chatter gives way to its replies. In a gap, both are lost. */
  private thin(chunk: Uint8Array): Uint8Array[] {
    if (this.state !== 'open' || this.losses.size > 0) return [chunk];
    const { pieces, skipped } = withoutChatter(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length));
    for (const chatter of skipped) this.control(chatter);
    return pieces;
  }

  /** Counts the bytes as lost if the backlog has no room for them. */
  private admits(stream: Loss['stream'], bytes: Uint8Array): boolean {
    if (this.state !== 'open' || bytes.length === 0) return false;
    if (this.queue.backlog + bytes.length <= this.maxBacklog && this.losses.size === 0) return true;
    const lost = (this.losses.get(stream)?.bytes ?? 0) + bytes.length;
    this.losses.set(stream, { type: 'loss', stream, bytes: lost, midLine: bytes.at(-1) !== LINE_FEED });
    this.resumeIfDrained();
    return false;
  }

  /** Waiting for half the backlog to clear makes one gap where there would be many. */
  private resumeIfDrained(): void {
    if (this.queue.backlog <= this.maxBacklog / 2) this.reportLosses();
  }

  private reportLosses(): void {
    for (const loss of this.losses.values()) this.control(loss);
    this.losses.clear();
  }

  private control(control: Control | Cut): void {
    this.enqueue(ENTRY.control, Buffer.from(JSON.stringify(control)));
  }

  private enqueue(kind: number, bytes: Uint8Array): void {
    try {
      this.queue.add(kind, performance.now() - this.startedAt, bytes);
    } catch (error) {
      this.fail(error);
    }
  }

  private receive(message: FromWorker): void {
    if (message === 'sealed') return this.end();
    if (message === 'ready') {
      if (this.state === 'open') this.worker?.unref();
      return this.markReady();
    }
    this.queue.written(message);
    this.resumeIfDrained();
  }

  private fail(cause: unknown): void {
    if (this.state === 'ended') return;
    this.end();
    void this.worker?.terminate();
    const reason = cause instanceof Error ? cause.message : String(cause);
    try {
      this.options.onWarning(
        `This session is not being recorded: ${reason}. Traffic is unaffected. ` +
          'Check that the sessions folder is writable and has space, or set WEIGHBRIDGE_HOME.',
      );
    } catch {
      // A warning that cannot be shown must not stop the relay.
    }
  }

  private end(): void {
    this.state = 'ended';
    this.markReady();
    this.markEnded();
  }
}

/** An id must be unique, not secret, which spares loading `node:crypto`. */
function randomId(): string {
  return Math.floor(Math.random() * 16 ** 12)
    .toString(16)
    .padStart(12, '0');
}
