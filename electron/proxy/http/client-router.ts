import type { HttpRecord, Sender } from '../../../shared/recording/records';
import type { AppendedRecord, FrameOrigin } from '../../recording/batch';
import type { TapRecorder } from './exchange-tap';
import { ProxyClients, type Caller, type Client } from './proxy-clients';
import type { ProxySession, ProxySessions } from './proxy-sessions';
import { SESSION_HEADER } from './recorded-headers';

type Step = Omit<HttpRecord, 't'>;

const MAX_WARNINGS = 100;

/** Sends each exchange of a proxy to the session of its client. */
export class ClientRouter implements TapRecorder {
  readonly clients: ProxyClients;
  /** The GET streams without a session id that are under way, by scope. On HTTP+SSE each is a client. */
  readonly streams = new Map<string, Route>();

  constructor(readonly sessions: ProxySessions) {
    this.clients = new ProxyClients(sessions);
  }

  /** The recorder for one exchange, which came over this connection. */
  route(connection: object): TapRecorder {
    return new Route(this, connection);
  }

  /** What belongs to no exchange goes to the newest session. */
  append(record: AppendedRecord): void {
    write(this.sessions.newest, record);
  }

  observeFrame(from: Sender, bytes: Uint8Array, origin?: FrameOrigin): void {
    this.sessions.newest.recorder.observeFrame(from, bytes, origin);
  }

  addSecrets(values: string[]): void {
    this.sessions.addSecrets(values);
  }
}

/** Holds an exchange's first records until it shows whose it is. The traffic itself never waits. */
class Route implements TapRecorder {
  private readonly caller: Caller;
  private held: AppendedRecord[] = [];
  private client: Client | undefined;
  private session: ProxySession | undefined;
  private scope = '';
  private sessionId: string | undefined;
  private method: string | undefined;
  private status = 0;
  private initializes = false;
  private isClientsStream = false;

  constructor(
    private readonly router: ClientRouter,
    connection: object,
  ) {
    this.caller = { agent: '', connection };
  }

  addSecrets(values: string[]): void {
    this.router.addSecrets(values);
  }

  observeFrame(from: Sender, bytes: Uint8Array, origin?: FrameOrigin): void {
    const session =
      this.session ??
      (from === 'client' ? this.identify(bytes, origin?.scope) : this.settleUnasked(origin?.scope));
    session.isEmpty = false;
    session.usedAt = Date.now();
    session.recorder.observeFrame(from, bytes, origin);
  }

  append(record: AppendedRecord): void {
    if (record.type === 'gap' && !this.session) this.settleUnasked();
    if (this.session) write(this.session, record);
    else this.held.push(record);
    if (record.type !== 'http') return;
    if (record.phase === 'request') this.begin(record);
    else if (record.phase === 'response') this.answered(record);
    else this.end();
  }

  private begin({ exchange, method, headers = {} }: Step): void {
    const { clients, sessions, streams } = this.router;
    this.scope = `exchange-${exchange}`;
    this.method = method;
    this.sessionId = headers[SESSION_HEADER];
    this.caller.agent = headers['user-agent'] ?? '';
    if (method === 'GET' && !this.sessionId) streams.set(this.scope, this);
    const client = clients.known(this.sessionId);
    if (client && sessions.isOpen(client.session)) this.settle(client.session, client);
  }

  private identify(message: Uint8Array, scope = this.scope): ProxySession {
    const { clients, streams } = this.router;
    const stream = scope === this.scope ? undefined : streams.get(scope);
    let client = clients.known(this.sessionId ?? scope);
    if (!client) {
      const key = this.sessionId ?? stream?.scope;
      ({ client, initializes: this.initializes } = clients.senderOf(message, this.caller, key !== undefined));
      if (key !== undefined) clients.attach(key, client);
    }
    const session = clients.sessionOf(client);
    if (stream && this.method === 'POST' && !stream.isClientsStream) {
      stream.isClientsStream = true;
      stream.settle(session, client);
    }
    return this.settle(session, client);
  }

  /** What a server sends makes no new client. */
  private settleUnasked(scope = this.scope): ProxySession {
    const { clients, sessions } = this.router;
    const client = clients.known(this.sessionId ?? scope) ?? clients.nearest(this.caller);
    return this.settle(client ? clients.sessionOf(client) : sessions.lobby());
  }

  private settle(session: ProxySession, client?: Client): ProxySession {
    if (this.session) this.session.exchanges--;
    this.session = session;
    this.client = client;
    session.exchanges++;
    for (const record of this.held.splice(0)) write(session, record);
    return session;
  }

  private answered({ status = 0, headers = {} }: Step): void {
    const { client, router } = this;
    this.status = status;
    if (!client || this.sessionId) return;
    const given = headers[SESSION_HEADER];
    if (given) router.clients.attach(given, client);
    else if (/^text\/event-stream/i.test(headers['content-type'] ?? ''))
      router.clients.awaitsReply(this.scope, client);
  }

  private end(): void {
    const { clients, sessions, streams } = this.router;
    const { status } = this;
    const succeeded = status >= 200 && status < 300;
    streams.delete(this.scope);
    if (!this.session) this.settleWithoutFrame(succeeded);
    const { client, session } = this;
    if (!session) return;
    session.exchanges--;
    session.usedAt = Date.now();
    if (client && this.initializes) client.handshake = succeeded ? 'done' : undefined;
    const isGoodbye = this.method === 'DELETE' && status !== 401;
    if (client && (isGoodbye || this.isClientsStream)) clients.leave(client);
    sessions.sealFinished();
  }

  /** Only a failure is worth a new session, and not if its client has said goodbye. */
  private settleWithoutFrame(succeeded: boolean): void {
    const { clients, sessions } = this.router;
    if (clients.known(this.sessionId)?.hasLeft) return;
    const near = clients.nearest(this.caller)?.session;
    this.settle(near ?? (succeeded || this.status === 405 ? sessions.newest : sessions.lobby()));
  }
}

/** A session says each warning once. */
function write(session: ProxySession, record: AppendedRecord): void {
  const { warned, recorder } = session;
  if (record.type === 'note') {
    if (warned.has(record.text) || warned.size >= MAX_WARNINGS) return;
    warned.add(record.text);
  }
  if (record.type !== 'http' || (record.status ?? 0) >= 400) session.isEmpty = false;
  recorder.append(record);
}
