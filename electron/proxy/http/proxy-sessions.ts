import { rm } from 'node:fs/promises';
import type { Peer } from '../../../shared/recording/records';
import { MAX_LEARNED_SECRETS } from '../../recording/batch';
import type { Recorder } from '../../recording/recorder';

/** Each open session has a thread. */
export const MAX_OPEN_SESSIONS = 16;
const MAX_SESSIONS = 1000;
/** After so long without an exchange, a session gives way to a newcomer's. */
const IDLE_MS = 60_000;

export interface ProxySession {
  recorder: Recorder;
  /** Who it is credited to. Undefined until a client takes it. */
  owner?: string;
  /** Its clients that have not said goodbye, and its exchanges that are under way. */
  clients: number;
  exchanges: number;
  usedAt: number;
  isEmpty: boolean;
  warned: Set<string>;
}

/** The recordings of one proxy, few at a time however many clients come. One at least is always open. */
export class ProxySessions {
  readonly ids: string[] = [];
  /** The latest credentials that any client sent. */
  secrets: string[] = [];
  private readonly first: ProxySession;
  private readonly open = new Set<ProxySession>();
  private readonly sealing = new Set<Promise<void>>();
  private unclaimed: ProxySession | undefined;
  private shared: ProxySession | undefined;

  constructor(
    private readonly startRecording: () => Recorder,
    private readonly onCrowded: (text: string) => void,
  ) {
    this.first = this.unclaimed = this.start();
  }

  isOpen(session: ProxySession | undefined): session is ProxySession {
    return session !== undefined && this.open.has(session);
  }

  get newest(): ProxySession {
    return [...this.open].at(-1) ?? this.first;
  }

  /** For exchanges of no known client. The next client takes it over. */
  lobby(): ProxySession {
    return (this.unclaimed ??= this.another()) ?? this.sharedSession();
  }

  /** A new session for a client. Without room for one, a namesake's, or else the one that is credited to nobody. */
  claim(owner: string, returning?: Peer): ProxySession {
    const fresh = this.unclaimed ?? this.another();
    this.unclaimed = undefined;
    const session =
      fresh ?? [...this.open].findLast((other) => other.owner === owner) ?? this.sharedSession();
    session.clients++;
    if (!fresh) return session;
    fresh.owner = owner;
    if (returning) {
      const text = 'This client began in an earlier session, which holds its handshake.';
      fresh.recorder.append({ type: 'note', level: 'info', text, client: returning });
    }
    this.sealFinished();
    return fresh;
  }

  /** One client's credentials may turn up in a reply to another. */
  addSecrets(values: string[]): void {
    this.secrets = [...this.secrets, ...values].slice(-MAX_LEARNED_SECRETS);
    for (const { recorder } of this.open) recorder.addSecrets(values);
  }

  /** Seals the sessions whose clients have all left. */
  sealFinished(): void {
    for (const session of this.open) {
      const isFinished = session.owner !== undefined && session.clients === 0 && session.exchanges === 0;
      if (isFinished && this.open.size > 1) this.seal(session);
    }
  }

  async close(): Promise<void> {
    for (const session of this.open) this.seal(session);
    await Promise.all(this.sealing);
  }

  private start(): ProxySession {
    const recorder = this.startRecording();
    if (this.secrets.length > 0) recorder.addSecrets(this.secrets);
    const session = {
      recorder,
      clients: 0,
      exchanges: 0,
      usedAt: Date.now(),
      isEmpty: true,
      warned: new Set<string>(),
    };
    this.open.add(session);
    this.ids.push(recorder.id);
    return session;
  }

  private another(): ProxySession | undefined {
    if (this.ids.length >= MAX_SESSIONS || this.sealing.size >= MAX_OPEN_SESSIONS) return undefined;
    const own = [...this.open].filter((session) => session !== this.shared);
    if (own.length < MAX_OPEN_SESSIONS) return this.start();
    const [idle] = own
      .filter(({ exchanges, usedAt }) => exchanges === 0 && Date.now() - usedAt >= IDLE_MS)
      .sort((a, b) => a.usedAt - b.usedAt);
    if (!idle) return undefined;
    this.seal(idle);
    return this.start();
  }

  private sharedSession(): ProxySession {
    if (this.shared) return this.shared;
    this.shared = this.start();
    const text =
      `The proxy records ${MAX_OPEN_SESSIONS} clients apart at a time, and ${MAX_SESSIONS} in all. ` +
      'Further ones share a session, whose calls are credited to no host.';
    this.shared.recorder.append({ type: 'note', level: 'warning', text, client: null });
    this.onCrowded(text);
    return this.shared;
  }

  private seal(session: ProxySession): void {
    const { recorder, isEmpty } = session;
    this.open.delete(session);
    const sealed = recorder
      .close()
      .then(() => (isEmpty ? rm(recorder.path, { force: true }) : undefined))
      // An empty file that cannot be removed does no harm.
      .catch(() => {})
      .finally(() => this.sealing.delete(sealed));
    this.sealing.add(sealed);
  }
}
