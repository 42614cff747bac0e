import type { FrameRecord, MessageFacts, Sender } from '../recording/records';
import type { RowTable } from './row-table';

export interface OpenRequest {
  row: number;
  facts: MessageFacts;
  /** The index of the tool call that it begins, continues or polls. */
  call?: number;
  cancelled: boolean;
  /** How many gaps came before it. */
  gaps: number;
  /** Its exchange was turned away before it ran. */
  isTurnedAway?: true;
  /** The same request, when it was turned away. */
  repeats?: OpenRequest;
}

/** A redirect, a refused token or a forgotten session: the client may send the request again. */
export const TURNED_AWAY = [301, 302, 307, 308, 400, 401, 404];

/** Without the scope, since a repeat may belong to a new session. */
function repeatKeyOf({ id, method, tool, hash, keyed_hash }: MessageFacts): string {
  return JSON.stringify([id, method, tool, hash, keyed_hash]);
}

function keyOf(requester: Sender, scope: string | undefined, id: string): string {
  return `${requester === 'client' ? '>' : '<'}${id}\n${scope ?? ''}`;
}

/** `"1"` for `1` and `1` for `"1"`. */
function withOtherType(id: string): string | undefined {
  if (/^-?\d+$/.test(id)) return `"${id}"`;
  return /^"-?\d+"$/.test(id) ? id.slice(1, -1) : undefined;
}

/** An HTTP server may turn an exchange down with an error that has no id. */
function isHttpRefusal({ from, exchange }: FrameRecord, { kind, id = 'null' }: MessageFacts): boolean {
  return from === 'server' && kind === 'error' && id === 'null' && exchange !== undefined;
}

/** Matches replies to requests by direction, scope, and the id's type and value. An answered id is free again. */
export class Pairing {
  orphans = 0;
  changedIdTypes = 0;
  reusedIds = 0;
  private gaps = 0;
  private readonly open = new Map<string, OpenRequest[]>();
  private readonly byExchange = new Map<number, OpenRequest[]>();
  private readonly turnedAway = new Map<string, OpenRequest>();

  constructor(private readonly rows: RowTable) {}

  request(frame: FrameRecord, facts: MessageFacts, row: number): OpenRequest {
    const request: OpenRequest = { row, facts, call: undefined, cancelled: false, gaps: this.gaps };
    // A subscription stays open for as long as it is wanted.
    if (facts.method !== 'subscriptions/listen') this.rows.tag(row, 'unanswered');
    const key = keyOf(frame.from, frame.scope, facts.id ?? 'null');
    const waiting = this.open.get(key);
    while (waiting?.[0] && this.isAbandoned(waiting[0])) waiting.shift();
    if (waiting?.length) {
      this.reusedIds++;
      waiting.push(request);
    } else {
      this.open.set(key, [request]);
    }
    if (frame.exchange !== undefined && frame.from === 'client') {
      const others = this.byExchange.get(frame.exchange);
      if (others) others.push(request);
      else this.byExchange.set(frame.exchange, [request]);
      if (this.turnedAway.size > 0) this.findRepeated(request);
    }
    return request;
  }

  reply(frame: FrameRecord, facts: MessageFacts, row: number): OpenRequest | undefined {
    const id = this.refusedId(frame, facts) ?? facts.id;
    const key = this.find(frame.from === 'client' ? 'server' : 'client', frame.scope, id);
    // Such an error also explains a refused GET or DELETE, which holds no request.
    if (key === undefined && isHttpRefusal(frame, facts)) return undefined;
    if (key === undefined) {
      this.orphans++;
      this.rows.tag(row, 'orphan');
      return undefined;
    }
    const waiting = this.open.get(key)!;
    const request = waiting.shift()!;
    if (waiting.length === 0) this.open.delete(key);
    this.rows.link(request.row, row);
    this.rows.untag(request.row, 'unanswered');
    if (request.cancelled) this.rows.tag(row, 'late');
    if (request.facts.id !== id) {
      this.changedIdTypes++;
      this.rows.tag(row, 'id-type-changed');
    }
    return request;
  }

  /** A cancelled request stays open, since its reply may still come. */
  cancel(frame: FrameRecord, id: string): OpenRequest | undefined {
    const key = this.find(frame.from, frame.scope, id);
    const request = key === undefined ? undefined : this.open.get(key)![0];
    if (request) this.markCancelled(request);
    return request;
  }

  respond(exchange: number, status = 0): void {
    if (!TURNED_AWAY.includes(status)) return;
    for (const request of this.byExchange.get(exchange) ?? []) {
      request.isTurnedAway = true;
      this.turnedAway.set(repeatKeyOf(request.facts), request);
    }
  }

  /** Ends an HTTP exchange, and returns the requests that this cancelled. */
  closeExchange(exchange: number, cancels: boolean): OpenRequest[] {
    const requests = cancels ? (this.byExchange.get(exchange) ?? []) : [];
    this.byExchange.delete(exchange);
    const unanswered = requests.filter((request) => this.rows.pairRow(request.row) === null);
    for (const request of unanswered) this.markCancelled(request);
    return unanswered;
  }

  gap(): void {
    this.gaps++;
  }

  private findRepeated(request: OpenRequest): void {
    const key = repeatKeyOf(request.facts);
    request.repeats = this.turnedAway.get(key);
    this.turnedAway.delete(key);
    if (request.repeats) this.rows.untag(request.repeats.row, 'unanswered');
  }

  /** A refusal answers the one request in its POST. */
  private refusedId(frame: FrameRecord, facts: MessageFacts): string | undefined {
    const requests = isHttpRefusal(frame, facts) ? this.byExchange.get(frame.exchange!) : undefined;
    return requests?.length === 1 ? requests[0]!.facts.id : undefined;
  }

  /** Its id may be used again: it was cancelled or turned away, or its reply may have been lost in a gap. */
  private isAbandoned(request: OpenRequest): boolean {
    return request.cancelled || request.isTurnedAway || request.gaps < this.gaps;
  }

  private markCancelled(request: OpenRequest): void {
    request.cancelled = true;
    this.rows.untag(request.row, 'unanswered');
    this.rows.tag(request.row, 'cancelled');
  }

  private find(requester: Sender, scope: string | undefined, id: string | undefined): string | undefined {
    if (id === undefined) return undefined;
    const exact = keyOf(requester, scope, id);
    if (this.open.has(exact)) return exact;
    const otherId = withOtherType(id);
    const other = otherId && keyOf(requester, scope, otherId);
    return other && this.open.has(other) ? other : undefined;
  }
}
