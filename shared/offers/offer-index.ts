import { member, stringOf } from '../json/outline';
import { isHandshake } from '../measure/peers';
import type { RowTable } from '../measure/row-table';
import {
  FETCH_METHODS,
  LIST_KINDS,
  LISTS,
  type ListKind,
  type OfferFetch,
  type OfferGroup,
  type OfferListing,
  type Offers,
} from './offers';
import { cursorOf, outlineMessage, readPage, readTarget } from './read-offers';

const GROUPS: OfferGroup[] = ['resources', 'prompts'];
const MAX_FETCHES = 1000;

type Chain = OfferListing & { nextCursor?: string; hasStart: boolean };

/** The resources and prompts in a session's rows. Each question reads only the rows that are new. */
export class OfferIndex {
  private scanned = 0;
  private named: string[] = [];
  private readonly offered = new Set<OfferGroup>();
  private readonly chains = new Map<ListKind, Chain>();
  private readonly fetchRows: Record<OfferGroup, number[]> = { resources: [], prompts: [] };
  private readonly changedRows: Record<OfferGroup, number> = { resources: -1, prompts: -1 };

  /** `read` gives no bytes for a message that was not stored. */
  constructor(
    private readonly rows: RowTable,
    private readonly read: (row: number) => Uint8Array,
  ) {}

  /** Those that the server names as capabilities, or has answered for. */
  groups(): OfferGroup[] {
    this.scan();
    return GROUPS.filter((group) => this.offered.has(group));
  }

  /** All that the server names in its handshake. */
  capabilities(): string[] {
    this.scan();
    return this.named;
  }

  offers(group: OfferGroup): Offers {
    this.scan();
    return {
      listings: LIST_KINDS.filter((kind) => LISTS[kind].group === group).flatMap(
        (kind) => this.chains.get(kind) ?? [],
      ),
      fetches: this.fetchRows[group]
        .slice(-MAX_FETCHES)
        .reverse()
        .flatMap((row) => this.fetchAt(row) ?? []),
      changedRow: this.changedRows[group],
    };
  }

  private scan(): void {
    const { rows } = this;
    for (; this.scanned < rows.length; this.scanned++) {
      const row = this.scanned;
      const method = rows.method(row);
      if (method === null || method === 'tools/call') continue;
      if (rows.from(row) === 'server') this.addFromServer(row, method);
      else if (rows.kind(row) === 'request') {
        const group = GROUPS.find((name) => FETCH_METHODS[name] === method);
        if (group) this.fetchRows[group].push(row);
      }
    }
  }

  private addFromServer(row: number, method: string): void {
    const kind = this.rows.kind(row);
    for (const group of GROUPS) {
      if (method === `notifications/${group}/list_changed`) this.changedRows[group] = row;
      if (kind === 'result' && method === FETCH_METHODS[group]) this.offered.add(group);
    }
    if (kind === 'result' && isHandshake(method)) {
      const capabilities = member(member(outlineMessage(this.read(row), 3), 'result'), 'capabilities');
      this.named = capabilities?.members?.map(({ key }) => key) ?? [];
      for (const group of GROUPS) if (member(capabilities, group)?.type === 'object') this.offered.add(group);
    }
    const list = LIST_KINDS.find((name) => LISTS[name].method === method);
    if (list && (kind === 'result' || kind === 'error')) this.addPage(list, row);
  }

  private addPage(kind: ListKind, row: number): void {
    const requestRow = this.rows.pairRow(row) ?? row;
    const [request, reply] = [this.read(requestRow), this.read(row)];
    const cursor = cursorOf(request, member(member(outlineMessage(request, 2), 'params'), 'cursor'));
    const empty: Chain = {
      kind,
      bytes: 0,
      pages: 0,
      entries: [],
      partial: false,
      error: null,
      row: requestRow,
      hasStart: cursor === undefined,
    };
    const before = this.chains.get(kind);
    if (this.rows.kind(row) === 'error') {
      const error =
        stringOf(reply, member(member(outlineMessage(reply, 2), 'error'), 'message')) ?? 'no reason given';
      this.chains.set(kind, { ...(before ?? empty), error });
      return;
    }
    this.offered.add(LISTS[kind].group);
    // A page that continues no chain that we hold says less than the chain does.
    if (cursor !== undefined && before && before.pages > 0 && before.nextCursor !== cursor) return;
    const chain = cursor !== undefined && before?.pages ? before : empty;
    const page = readPage(reply, kind);
    this.chains.set(kind, {
      ...chain,
      bytes: chain.bytes + this.rows.bytes(row),
      pages: chain.pages + 1,
      entries: chain.entries.concat(page?.entries ?? []),
      nextCursor: page?.nextCursor,
      partial: !chain.hasStart || !page || page.nextCursor !== undefined,
      error: null,
    });
  }

  /** Of several rounds, only the last is a fetch. */
  private fetchAt(requestRow: number): OfferFetch | undefined {
    const { rows } = this;
    const row = rows.pairRow(requestRow);
    const target = readTarget(this.read(requestRow));
    if (!target || (row !== null && rows.hasTag(row, 'input-required'))) return undefined;
    return {
      ...target,
      requestRow,
      startedMs: rows.t(requestRow),
      cancelled: rows.hasTag(requestRow, 'cancelled'),
      reply:
        row === null
          ? null
          : { row, bytes: rows.bytes(row), ms: rows.ms(row), failed: rows.hasTag(row, 'error') },
    };
  }
}
