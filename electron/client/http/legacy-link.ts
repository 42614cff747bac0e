import { openOldStream, ResumableStream } from './event-streams';
import type { Flight } from './open-requests';
import type { Outcome, Requester } from './requester';

const SESSION_ID = 'mcp-session-id';

/** What one legacy handshake sets up: the headers to echo, and the stream on which the server speaks unasked. */
export class LegacyLink {
  readonly headers: Record<string, string> = {};
  /** Where to post, over the old HTTP+SSE transport. */
  endpoint: URL | undefined;
  /** The server has forgotten it, so only a new handshake helps. */
  isLost = false;
  private stream: 'unwanted' | 'open' | 'broken' | 'refused' = 'unwanted';
  private readonly dropped = new AbortController();
  private readonly waiting = new Set<() => void>();

  constructor(
    private readonly requester: Requester,
    private readonly onMessage: (frame: Buffer) => void,
  ) {}

  get hasSession(): boolean {
    return SESSION_ID in this.headers || this.endpoint !== undefined;
  }

  takeSessionId({ headers }: Pick<Outcome, 'headers'>): void {
    const id = headers[SESSION_ID];
    if (typeof id === 'string') this.headers[SESSION_ID] = id;
  }

  /** Opens the GET stream. */
  listen(): void {
    if (this.stream === 'open' || this.endpoint) return;
    this.stream = 'open';
    const { requester, headers, onMessage, dropped } = this;
    void new ResumableStream().follow(requester, { headers, onMessage }, dropped.signal).then((status) => {
      const mayPass = status === 0 || status === 401 || status === 429 || status > 501;
      this.endStream(mayPass ? 'broken' : 'refused');
    });
  }

  /** A stream that an outage or an expired sign-in ended is worth another try once the server answers again. */
  listenAgain(): void {
    if (this.stream === 'broken') this.listen();
  }

  /** Opens the old transport's stream. Resolves with the endpoint that it names, or else with why it named none. */
  async openOldTransport(): Promise<URL | Outcome | undefined> {
    const closing = new AbortController();
    this.dropped.signal.addEventListener('abort', () => closing.abort());
    const { endpoint, ended } = await openOldStream(this.requester, this.onMessage, closing.signal);
    if (endpoint?.origin !== this.requester.url.origin) {
      const failure = endpoint ?? (await Promise.race([ended, Promise.resolve(undefined)]));
      closing.abort();
      return failure;
    }
    this.endpoint = endpoint;
    this.stream = 'open';
    void ended.then(() => {
      this.isLost = true;
      this.endStream('refused');
    });
    return endpoint;
  }

  /** Waits for replies that can only come on the stream, for as long as that is open. */
  awaitOnStream(flight: Flight): Promise<void> {
    if (this.stream !== 'open') return Promise.resolve();
    return new Promise((resolve) => {
      const wake = (): void => {
        this.waiting.delete(wake);
        resolve();
      };
      this.waiting.add(wake);
      void flight.over.then(wake);
    });
  }

  /** Closes the stream, and ends the session if the server still has it. */
  async drop(): Promise<void> {
    this.dropped.abort();
    if (SESSION_ID in this.headers && !this.isLost)
      await this.requester.send({ method: 'DELETE', headers: this.headers });
  }

  private endStream(state: 'broken' | 'refused'): void {
    this.stream = state;
    for (const wake of this.waiting) wake();
  }
}
