import * as http from 'node:http';
import * as https from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import { signInNeed, type Presented } from '../../../shared/protocol/unauthorized';
import { agentFor } from '../../network/agent';
import { retryAfterMs } from '../../network/explain-failure';
import type { HttpTap } from '../../proxy/http/http-tap';
import type { SseEvent } from '../../proxy/http/sse-parser';
import { Bearer } from '../bearer';

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 307, 308];
/** Under the 5 s after which many servers drop an idle connection. */
const IDLE_SOCKET_MS = 4000;
const BUSY = [429, 503];
const MAX_BUSY_RETRIES = 3;
const LONGEST_BUSY_WAIT_MS = 15_000;
const COMPLAINT_BYTES = 512;

export interface HttpRequest {
  method: 'GET' | 'POST' | 'DELETE';
  /** By default the server's own. */
  url?: URL;
  headers: Record<string, string>;
  body?: string | Buffer;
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
  /** How the body of a 400 begins, which need not be JSON. It is not masked, so it is never shown. */
  complaint?: string;
  /** What broke the connection. */
  error?: unknown;
  /** Set if the request was not sent, since `error` kept us from getting a token. */
  lacksToken?: true;
  presented?: Presented;
  /** The URL whose sign-in applies. */
  signInUrl?: URL;
}

export const isSuccess = (status: number): boolean => status >= 200 && status < 300;

/** Recorded requests to one origin, which alone ever gets the user's headers. */
export class Requester {
  /** The latest refusal that a sign-in would mend, until a new token is accepted. */
  denied: Outcome | undefined;
  /** The server has asked for time before it answers `server/discover`. */
  isWaiting = false;
  /** Whether any response has begun. */
  hasHeard = false;
  readonly bearer: Bearer;
  private agent: http.Agent | undefined;
  private deniedToken: string | undefined;
  private wasAccepted = false;
  private readonly underWay = new Map<() => void, Promise<Outcome>>();
  private readonly reading = new Set<http.IncomingMessage>();
  private isPaused = false;
  private readonly closing = new AbortController();

  constructor(
    public url: URL,
    private readonly ownHeaders: Record<string, string>,
    private readonly tap: HttpTap,
  ) {
    this.bearer = new Bearer(url);
  }

  /** Resolves when the response has ended and its messages are delivered. Never rejects. */
  async send(request: HttpRequest): Promise<Outcome> {
    let outcome = await this.follow(request);
    // Its failure would be taken for a legacy server's, and it has no effect to repeat.
    if (request.headers['mcp-method'] !== 'server/discover') return outcome;
    for (let retries = 0; retries < MAX_BUSY_RETRIES && BUSY.includes(outcome.status); retries++) {
      const waitMs = retryAfterMs(outcome.headers) ?? Infinity;
      if (waitMs > LONGEST_BUSY_WAIT_MS) break;
      this.isWaiting = true;
      await sleep(waitMs, undefined, { signal: this.closing.signal }).catch(() => undefined);
      outcome = await this.follow(request);
    }
    this.isWaiting = false;
    return outcome;
  }

  /** Stops reading every response, also those to come, until `resume`. */
  pause(): void {
    this.isPaused = true;
    for (const response of this.reading) response.pause();
  }

  resume(): void {
    this.isPaused = false;
    for (const response of this.reading) response.resume();
  }

  private async follow(request: HttpRequest): Promise<Outcome> {
    let url = request.url ?? this.url;
    for (let redirects = 0; ; redirects++) {
      const outcome = await this.authorised(url, request);
      const next = redirectOf(outcome, url);
      if (next?.origin !== this.url.origin || redirects === MAX_REDIRECTS) return outcome;
      if (url === this.url) this.url = next;
      if (!request.url) this.bearer.moveTo(next);
      url = next;
    }
  }

  /** Breaks off whatever is under way. */
  async close(): Promise<void> {
    this.closing.abort();
    const outcomes = [...this.underWay.values()];
    for (const abort of this.underWay.keys()) abort();
    await Promise.all(outcomes);
    this.agent?.destroy();
  }

  /** A request that got a 401 never ran, so it is safe to repeat. */
  private async authorised(url: URL, request: HttpRequest): Promise<Outcome> {
    const { bearer } = this;
    if ('authorization' in this.ownHeaders)
      return this.remember(request, {
        ...(await this.exchange(url, request)),
        presented: { kind: 'header' },
      });
    try {
      let token = await bearer.token();
      let outcome = await this.exchange(url, request, token);
      const presented = bearer.describe(token);
      const renewed =
        token && signInNeed({ ...outcome, presented })?.reason === 'rejected' && (await bearer.renew(token));
      if (renewed) outcome = await this.exchange(url, request, (token = renewed));
      return this.remember(request, { ...outcome, presented, signInUrl: bearer.url }, token);
    } catch (error) {
      return { status: 0, headers: {}, error, lacksToken: true };
    }
  }

  private remember({ method }: HttpRequest, outcome: Outcome, token?: string): Outcome {
    const need = signInNeed(outcome);
    // A session does without its push stream and its goodbye.
    if (need && (method === 'POST' || !this.wasAccepted)) {
      // One sign-in should bring every scope that was lacking.
      const earlier = this.denied && token === this.deniedToken && signInNeed(this.denied)?.scope;
      if (earlier && outcome.presented?.kind === 'token') outcome.presented.lackedBefore = earlier.split(' ');
      [this.denied, this.deniedToken] = [outcome, token];
    } else if (isSuccess(outcome.status)) {
      this.wasAccepted = true;
      const granted = outcome.presented?.kind === 'token' ? outcome.presented.scopes : [];
      const wanted = (this.denied && signInNeed(this.denied)?.scope?.split(' ')) ?? [];
      if (token !== this.deniedToken && wanted.every((scope) => granted.includes(scope)))
        this.denied = undefined;
    }
    return outcome;
  }

  private async exchange(url: URL, request: HttpRequest, token?: string): Promise<Outcome> {
    const { method, signal } = request;
    const outcome: Outcome = { status: 0, headers: {} };
    if (this.closing.signal.aborted || signal?.aborted) return outcome;
    const body = Buffer.isBuffer(request.body) ? request.body : Buffer.from(request.body ?? '');
    const headers = {
      ...this.ownHeaders,
      ...(token && { authorization: `Bearer ${token}` }),
      ...request.headers,
      ...(body.length > 0 && { 'content-length': body.length }),
    };
    let outgoing: http.ClientRequest;
    try {
      this.agent ??= agentFor(url, IDLE_SOCKET_MS);
      outgoing = (url.protocol === 'https:' ? https : http).request(url, {
        method,
        headers,
        agent: this.agent,
      });
    } catch (error) {
      return { ...outcome, error };
    }
    const tap = this.tap.begin(
      { method, path: url.pathname + url.search, headers },
      {
        onMessage: (bytes) =>
          isSuccess(outcome.status)
            ? request.onMessage?.(bytes)
            : (outcome.refusal = this.bearer.hideIn(bytes)),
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
      this.hasHeard = true;
      outcome.status = response.statusCode ?? 0;
      outcome.headers = response.headers;
      const challenge = response.headers['www-authenticate'];
      if (challenge) outcome.headers['www-authenticate'] = String(this.bearer.hideIn(Buffer.from(challenge)));
      tap.response(outcome.status, outcome.headers);
      request.onResponse?.(outcome);
      response
        .on('data', (chunk: Buffer) => tap.responseChunk(chunk))
        .on('error', fail)
        .on('end', () => {
          tap.end();
          finish();
        });
      if (outcome.status === 400)
        response.once(
          'data',
          (chunk: Buffer) => (outcome.complaint = chunk.toString('utf8', 0, COMPLAINT_BYTES)),
        );
      this.reading.add(response.once('close', () => this.reading.delete(response)));
      if (this.isPaused) response.pause();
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
