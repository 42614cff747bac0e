import { readCaller } from '../../../shared/protocol/message-facts';
import type { Peer } from '../../../shared/recording/records';
import type { ProxySession, ProxySessions } from './proxy-sessions';
import { digest } from './recorded-headers';

const MAX_REMEMBERED_KEYS = 10_000;
const MAX_SESSIONLESS = 256;
const UNTOLD =
  'Several hosts use a server that gives no session ids, and they send the same User-Agent. ' +
  'Messages that do not say whose they are go to this session, and are credited to no host.';

export interface Client {
  peer?: Peer;
  /** Its name and version, or for want of those its User-Agent. */
  name: string;
  agent: string;
  session?: ProxySession;
  /** An `initialize` of its own is under way, or has succeeded. */
  handshake?: 'begun' | 'done';
  hasLeft?: boolean;
}

/** What a request shows of its sender, apart from its body. */
export interface Caller {
  agent: string;
  connection: object;
}

/** Tells the clients of one proxy apart. */
export class ProxyClients {
  /** By session id, or on HTTP+SSE by the scope of the client's stream. */
  private readonly byKey = new Map<string, Client>();
  /** By the scope of a reply's stream, which may break and be resumed. */
  private readonly byReply = new Map<string, Client>();
  /** Those that have neither a session id nor a stream of their own, the latest last. */
  private readonly sessionless = new Set<Client>();
  private readonly byConnection = new WeakMap<object, Client>();

  constructor(private readonly sessions: ProxySessions) {}

  known(key: string | undefined): Client | undefined {
    return key === undefined ? undefined : (this.byKey.get(key) ?? this.byReply.get(key));
  }

  awaitsReply(scope: string, client: Client): void {
    keepLatest(this.byReply.set(scope, client), MAX_REMEMBERED_KEYS);
  }

  /** From now on the key alone stands for this client, and a namesake is another. */
  attach(key: string, client: Client): void {
    this.sessionless.delete(client);
    keepLatest(this.byKey.set(key, client), MAX_REMEMBERED_KEYS);
  }

  leave(client: Client): void {
    if (!client.hasLeft && client.session) client.session.clients--;
    client.hasLeft = true;
  }

  /** The sender of a message that has no known key. `isKeyed` if it has one all the same. */
  senderOf(message: Uint8Array, caller: Caller, isKeyed: boolean): { client: Client; initializes: boolean } {
    const { method, peer } = readCaller(message, digest);
    const initializes = method === 'initialize';
    const { agent, connection } = caller;
    const name = JSON.stringify(peer?.name ? [peer.name, peer.version] : agent);
    // A retry, or a fallback to an older protocol, goes on in the same session.
    const isSame = (other: Client): boolean =>
      other.name === name && !(initializes && other.handshake === 'begun');
    const found = peer ? [...this.sessionless].findLast(isSame) : isKeyed ? undefined : this.guess(caller);
    const client = found ?? { peer, name, agent };
    this.sessionless.delete(client);
    keepLatest(this.sessionless.add(client), MAX_SESSIONLESS);
    this.byConnection.set(connection, client);
    if (initializes) client.handshake = 'begun';
    if (found || peer || isKeyed || this.alike(agent).length === 0) return { client, initializes };
    this.sessionOf(client).recorder.append({ type: 'note', level: 'warning', text: UNTOLD });
    return { client, initializes };
  }

  /** Whose an exchange without a message most likely is. */
  nearest({ agent, connection }: Caller): Client | undefined {
    const client =
      this.byConnection.get(connection) ?? [...this.sessionless].findLast((other) => other.agent === agent);
    return this.sessions.isOpen(client?.session) ? client : undefined;
  }

  sessionOf(client: Client): ProxySession {
    const { name, peer, session } = client;
    if (this.sessions.isOpen(session)) return session;
    client.hasLeft = false;
    return (client.session = this.sessions.claim(name, session && peer));
  }

  /** After `initialize`, a legacy client of a stateless server shows only its User-Agent and its connection. */
  private guess({ agent, connection }: Caller): Client | undefined {
    const last = this.byConnection.get(connection);
    if (last?.peer && last.agent === agent && this.sessionless.has(last)) return last;
    const alike = this.alike(agent);
    if (new Set(alike.map(({ peer }) => peer?.name)).size === 1) return alike.at(-1);
    return [...this.sessionless].findLast((other) => !other.peer && other.agent === agent);
  }

  /** The named clients that may have sent a nameless message. A modern one names itself in each request. */
  private alike(agent: string): Client[] {
    const named = [...this.sessionless].filter((client) => client.peer && client.agent === agent);
    const legacy = named.filter(({ handshake }) => handshake);
    return legacy.length > 0 ? legacy : named;
  }
}

function keepLatest<Key>(kept: Set<Key> | Map<Key, unknown>, limit: number): void {
  if (kept.size > limit) kept.delete(kept.keys().next().value!);
}
