import * as http from 'node:http';
import * as https from 'node:https';
import type { HttpTap } from '../../proxy/http/http-tap';
import type { SseEvent } from '../../proxy/http/sse-parser';

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 307, 308];
/** Under the 5 s after which many servers drop an idle connection. */
const IDLE_SOCKET_MS = 4000;

export interface HttpRequest {
  method: 'GET' | 'POST' | 'DELETE';
  /** By default the server's own. */
  url?: URL;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
  onResponse?(response: Pick<Outcome, 'status' | 'headers'>): void;
  /** These two hear only a successful response. */
  onMessage?(bytes: Buffer): void;
  onEvent?(event: SseEvent): void;
}

export interface Outcome {
  /** 0 if no response came. */
  status: number;
  headers: http.IncomingHttpHeaders;
  /** The JSON-RPC message in a response that is no success. */
  refusal?: Buffer;
  /** What broke the connection. */
  error?: unknown;
}

export const isSuccess = (status: number): boolean => status >= 200 && status < 300;

/** Recorded requests to one origin, which alone ever gets the user's headers. */
export class Requester {
  private readonly transport: typeof http | typeof https;
  private readonly agent: http.Agent;
  private readonly underWay = new Map<() => void, Promise<Outcome>>();
  private isClosed = false;

  constructor(
    public url: URL,
    private readonly ownHeaders: Record<string, string>,
    private readonly tap: HttpTap,
  ) {
    this.transport = url.protocol === 'https:' ? https : http;
    this.agent = new this.transport.Agent({ keepAlive: true, timeout: IDLE_SOCKET_MS });
  }

  /** Resolves when the response has ended and its messages are delivered. Never rejects. */
  async send(request: HttpRequest): Promise<Outcome> {
    let url = request.url ?? this.url;
    for (let redirects = 0; ; redirects++) {
      const outcome = await this.exchange(url, request);
      const next = redirectOf(outcome, url);
      if (next?.origin !== this.url.origin || redirects === MAX_REDIRECTS) return outcome;
      if (url === this.url) this.url = next;
      url = next;
    }
  }

  /** Breaks off whatever is under way. */
  async close(): Promise<void> {
    this.isClosed = true;
    const outcomes = [...this.underWay.values()];
    for (const abort of this.underWay.keys()) abort();
    await Promise.all(outcomes);
    this.agent.destroy();
  }

  private async exchange(url: URL, request: HttpRequest): Promise<Outcome> {
    const { method, signal } = request;
    const outcome: Outcome = { status: 0, headers: {} };
    if (this.isClosed || signal?.aborted) return outcome;
    const body = Buffer.from(request.body ?? '');
    const headers = {
      ...this.ownHeaders,
      ...request.headers,
      ...(body.length > 0 && { 'content-length': body.length }),
    };
    let outgoing: http.ClientRequest;
    try {
      outgoing = this.transport.request(url, { method, headers, agent: this.agent });
    } catch (error) {
      return { ...outcome, error };
    }
    const tap = this.tap.begin(
      { method, path: url.pathname + url.search, headers },
      {
        onMessage: (bytes) =>
          isSuccess(outcome.status) ? request.onMessage?.(bytes) : (outcome.refusal = bytes),
        onEvent: (event) => isSuccess(outcome.status) && request.onEvent?.(event),
      },
    );
    tap.requestChunk(body);
    tap.requestEnd();

    let finish!: () => void;
    const over = new Promise<void>((resolve) => (finish = resolve)).then(async () => {
      await this.tap.settled();
      return outcome;
    });
    const abort = (): void => {
      tap.abort('client');
      outgoing.destroy();
      finish();
    };
    const fail = (error: unknown): void => {
      outcome.error ??= error;
      tap.abort('server');
      finish();
    };
    this.underWay.set(abort, over);
    signal?.addEventListener('abort', abort);
    outgoing.on('error', fail).on('response', (response) => {
      outcome.status = response.statusCode ?? 0;
      outcome.headers = response.headers;
      tap.response(outcome.status, outcome.headers);
      request.onResponse?.(outcome);
      response
        .on('data', (chunk: Buffer) => tap.responseChunk(chunk))
        .on('error', fail)
        .on('end', () => {
          tap.end();
          finish();
        });
      // A page holds no message, however long it is.
      if (isHtml(outcome)) abort();
    });
    outgoing.end(body);
    await over;
    this.underWay.delete(abort);
    signal?.removeEventListener('abort', abort);
    return outcome;
  }
}

export function isHtml({ headers }: Outcome): boolean {
  return /^text\/html/i.test(headers['content-type'] ?? '');
}

export function redirectOf({ status, headers: { location } }: Outcome, from: URL): URL | undefined {
  const isRedirect = REDIRECTS.includes(status) && location && URL.canParse(location, from.href);
  return isRedirect ? new URL(location, from) : undefined;
}
