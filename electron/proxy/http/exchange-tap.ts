import { messageOf } from '../../../shared/errors';
import { member, tryOutline } from '../../../shared/json/outline';
import { elapsedMs } from '../../../shared/measure/row-table';
import type { Sender } from '../../../shared/recording/records';
import { MIN_SECRET_LENGTH } from '../../../shared/secrets/known-values';
import { MAX_LEARNED_SECRETS } from '../../recording/batch';
import type { Recorder } from '../../recording/recorder';
import { ByteStore, type Budget } from './byte-store';
import { Decoder } from './decoder';
import {
  credentialsIn,
  digest,
  plainHeaders,
  recordedHeaders,
  recordedPath,
  SESSION_HEADER,
  type HttpHeaders,
  type PlainHeaders,
} from './recorded-headers';
import { SseParser, type SseEvent } from './sse-parser';

const MAX_REMEMBERED_EVENTS = 10_000;

export type TapRecorder = Pick<Recorder, 'observeFrame' | 'append' | 'addSecrets'>;

export interface TappedRequest {
  method: string;
  /** With its query, as the server gets it. */
  path: string;
  headers: HttpHeaders;
}

export interface TapListener {
  /** Each frame of the server, decompressed, once it is recorded. Replays are left out. */
  onMessage?(bytes: Buffer): void;
  /** Each event of a stream, of any type and even if empty, before `onMessage`. */
  onEvent?(event: SseEvent): void;
}

/** No method throws or waits. Chunks are as they travel, and must not be changed afterwards. */
export interface ExchangeTap {
  requestChunk(chunk: Uint8Array): void;
  requestEnd(): void;
  response(status: number, headers: HttpHeaders): void;
  /** Ends it with a status of the proxy's own, since the server gave none. */
  standIn(status: number): void;
  responseChunk(chunk: Uint8Array): void;
  /** For the log, once the exchange's credentials are known, so that they are masked in it. */
  warn(text: string): void;
  /** The first call of `end` or `abort` counts. */
  end(): void;
  /** `by` is the side that broke it off, by default the client. */
  abort(by?: Sender): void;
}

/** What the exchanges of one tap have in common. */
export interface Shared {
  budget: Budget;
  steps: StepQueue;
  secrets: Set<string>;
  /** By session and event id. */
  events: Map<string, { scope: string; size: number }>;
  /** The scope of each open HTTP+SSE stream, by the path to which its client posts. */
  endpoints: Map<string, string>;
}

interface Body {
  store: ByteStore;
  decoder?: Decoder;
  /** Once set, the rest is only counted. */
  lostBytes?: number;
}

export class Exchange implements ExchangeTap {
  private readonly bodies: Record<Sender, Body>;
  private parser: SseParser | undefined;
  private scope = '';
  private session = '';
  private endpoint: string | undefined;
  private resumes = false;
  private awaitsReply = false;
  private status = 0;
  private over = false;
  private readonly began = performance.now();
  private readonly sent = { client: 0, server: 0 };

  constructor(
    private readonly shared: Shared,
    private readonly recorder: TapRecorder,
    private readonly exchange: number,
    private readonly request: TappedRequest,
    private readonly listener: TapListener,
  ) {
    this.bodies = {
      client: { store: new ByteStore(shared.budget) },
      server: { store: new ByteStore(shared.budget) },
    };
    this.step(() => this.open(plainHeaders(request.headers)));
  }

  requestChunk(chunk: Uint8Array): void {
    this.take('client', chunk);
  }

  requestEnd(): void {
    this.step(() => this.finish('client'));
  }

  response(status: number, given: HttpHeaders): void {
    const ms = this.elapsed();
    this.step(() => {
      const { exchange, shared } = this;
      const headers = plainHeaders(given);
      this.status = status;
      this.session ||= headers[SESSION_HEADER] ?? '';
      this.learn([this.session]);
      this.recorder.append({
        type: 'http',
        exchange,
        phase: 'response',
        status,
        ms,
        ...recordedHeaders(headers),
      });
      if (/^text\/event-stream/i.test(headers['content-type'] ?? '')) {
        this.parser = new SseParser(shared.budget, (event) => this.takeEvent(event));
      }
      const body = this.bodies.server;
      body.decoder = new Decoder(headers['content-encoding'], (chunk) =>
        this.parser ? this.parser.push(chunk) : body.store.add(chunk),
      );
    });
  }

  standIn(status: number): void {
    const { exchange } = this;
    const ms = this.elapsed();
    this.step(() =>
      this.recorder.append({ type: 'http', exchange, phase: 'response', status, ms, stand_in: true }),
    );
    this.close({ phase: 'end' });
  }

  responseChunk(chunk: Uint8Array): void {
    this.take('server', chunk);
  }

  warn(text: string): void {
    this.step(() => this.recorder.append({ type: 'note', level: 'warning', text }));
  }

  end(): void {
    this.step(() => this.finish('server'));
    this.close({ phase: 'end' });
  }

  abort(by: Sender = 'client'): void {
    this.close({ phase: 'aborted', by });
  }

  private step(work: () => void | Promise<void>): void {
    if (this.over) return;
    this.shared.steps.add(work, (error) => {
      const text = `An HTTP body passed unmeasured: ${messageOf(error)}.`;
      this.recorder.append({ type: 'note', level: 'warning', text });
    });
  }

  /** Taken as a thing happens: its record may have to wait for its turn. */
  private elapsed(): number {
    return elapsedMs(this.began, performance.now());
  }

  private open(headers: PlainHeaders): void {
    const { exchange, shared, request } = this;
    this.learn(credentialsIn(headers, request.path));
    this.session = headers[SESSION_HEADER] ?? '';
    const lastEvent = headers['last-event-id'];
    this.resumes = lastEvent !== undefined;
    const resumed = lastEvent === undefined ? undefined : shared.events.get(this.eventKey(lastEvent));
    this.scope =
      resumed?.scope ??
      shared.endpoints.get(request.path) ??
      (this.session ? `session-${digest(this.session)}` : `exchange-${exchange}`);
    const body = this.bodies.client;
    body.decoder = new Decoder(headers['content-encoding'], (chunk) => body.store.add(chunk));
    this.recorder.append({
      type: 'http',
      exchange,
      phase: 'request',
      method: request.method,
      path: recordedPath(request.path),
      ...recordedHeaders(headers),
    });
  }

  private take(from: Sender, chunk: Uint8Array): void {
    if (this.over || chunk.length === 0) return;
    const { budget } = this.shared;
    const { length } = chunk;
    const body = this.bodies[from];
    this.sent[from] += length;
    // A chunk that waits for its turn is held memory too.
    const held = length <= budget.free ? Buffer.from(chunk.buffer, chunk.byteOffset, length) : undefined;
    budget.free -= held?.length ?? 0;
    const lose = (): void => void (body.lostBytes = (body.lostBytes ?? 0) + length);
    const fail = (error: unknown): never => {
      lose();
      throw error;
    };
    this.step(() => {
      budget.free += held?.length ?? 0;
      if (!held || body.lostBytes !== undefined) return lose();
      try {
        return body.decoder?.write(held)?.catch(fail);
      } catch (error) {
        fail(error);
      }
    });
  }

  /** Error pages, sign-in traffic and whatever acknowledges a notification are not frames. */
  private finish(from: Sender): void {
    const body = this.bodies[from];
    if (body.lostBytes !== undefined) return;
    const bytes = body.store.take();
    // A server need not offer a stream, nor let a session be ended.
    if (this.status === 405 && this.request.method !== 'POST') return;
    const isReply = from === 'server' && this.awaitsReply && this.status === 200;
    if (typeof bytes !== 'number' && !isReply && !bytes.includes('"jsonrpc"')) return;
    if (from === 'client') this.awaitsReply = typeof bytes === 'number' || mayHoldRequest(bytes);
    this.frame(from, bytes);
  }

  private takeEvent(event: SseEvent): void {
    const { type, id, data } = event;
    const isReplay = id ? this.isReplay(id, typeof data === 'number' ? data : data.length) : false;
    if (type === 'endpoint' && typeof data !== 'number') this.takeEndpoint(data.toString());
    this.tell(() => this.listener.onEvent?.(event));
    if (type === 'message' && !isReplay) this.frame('server', data);
  }

  /** Only a resumed stream replays: some servers number every stream's events from 1. */
  private isReplay(id: string, size: number): boolean {
    const { events } = this.shared;
    const key = this.eventKey(id);
    if (this.resumes && events.get(key)?.size === size) return true;
    events.set(key, { scope: this.scope, size });
    if (events.size > MAX_REMEMBERED_EVENTS) events.delete(events.keys().next().value!);
    return false;
  }

  private eventKey(id: string): string {
    return digest(`${this.session}\n${id}`);
  }

  private takeEndpoint(text: string): void {
    const base = `http://host${this.request.path}`;
    if (this.endpoint !== undefined || !URL.canParse(text, base)) return;
    const { pathname, search, searchParams } = new URL(text, base);
    this.endpoint = pathname + search;
    this.shared.endpoints.set(this.endpoint, this.scope);
    this.learn([...searchParams].filter(([name]) => /session/i.test(name)).map(([, value]) => value));
  }

  private frame(from: Sender, bytes: Buffer | number): void {
    const { recorder } = this;
    if (typeof bytes === 'number') return recorder.append({ type: 'gap', bytes });
    if (bytes.length === 0) return;
    recorder.observeFrame(from, bytes, { exchange: this.exchange, scope: this.scope });
    if (from === 'server') this.tell(() => this.listener.onMessage?.(bytes));
  }

  private tell(call: () => void): void {
    try {
      call();
    } catch (error) {
      const text = `A message was recorded but not handled: ${messageOf(error)}`;
      this.recorder.append({ type: 'note', level: 'warning', text });
    }
  }

  private learn(values: string[]): void {
    const { secrets } = this.shared;
    const fresh = [...new Set(values)].filter(
      (value) => value.length >= MIN_SECRET_LENGTH && !secrets.has(value),
    );
    if (fresh.length === 0) return;
    for (const value of fresh) {
      if (secrets.add(value).size > MAX_LEARNED_SECRETS) secrets.delete(secrets.values().next().value!);
    }
    this.recorder.addSecrets(fresh);
  }

  private close(how: { phase: 'end' | 'aborted'; by?: Sender }): void {
    const ms = this.elapsed();
    this.step(() => {
      const { recorder, sent } = this;
      const { endpoints } = this.shared;
      for (const { store, decoder, lostBytes } of Object.values(this.bodies)) {
        if (lostBytes) recorder.append({ type: 'gap', bytes: store.length + lostBytes });
        store.clear();
        decoder?.close();
      }
      this.parser?.discard();
      if (this.endpoint && endpoints.get(this.endpoint) === this.scope) endpoints.delete(this.endpoint);
      recorder.append({ type: 'http', exchange: this.exchange, ...how, ms, sent });
    });
    this.over = true;
  }
}

function mayHoldRequest(bytes: Uint8Array): boolean {
  const body = tryOutline(bytes, 2);
  return (
    !body || (body.elements ?? [body]).some((message) => member(message, 'id') && member(message, 'method'))
  );
}

type Step = () => void | Promise<void>;

/** Runs steps in the order given: at once, unless an earlier one is still at work. */
export class StepQueue {
  private last: Promise<void> | undefined;

  add(step: Step, onError: (error: unknown) => void): void {
    try {
      const work = this.last ? this.last.then(step) : step();
      if (!work) return;
      const last: Promise<void> = work.catch(onError).then(() => {
        if (this.last === last) this.last = undefined;
      });
      this.last = last;
    } catch (error) {
      onError(error);
    }
  }

  settled(): Promise<void> {
    return this.last ?? Promise.resolve();
  }
}
