import type { FrameRecord, MessageFacts, Sender } from '../recording/records';
import { Column } from './column';
import { locate, type Location } from './location';
import { ROW_TAGS, type Row, type RowTag } from './views';

const KINDS: readonly Row['kind'][] = ['stray', 'request', 'notification', 'result', 'error'];
const TAG_BITS = Object.fromEntries(ROW_TAGS.map((tag, bit) => [tag, 1 << bit])) as Record<RowTag, number>;

/** Most ids are counters, which need no string. */
const COUNTER = /^(?:0|[1-9]\d{0,8})$/;
/** In the `id` column, values below this are a counter plus one. The rest count into `textIds`. */
const FIRST_TEXT_ID = 2 ** 30;

/** To the microsecond, without the noise of subtracting floats. */
export function elapsedMs(from: number, to: number): number {
  return Math.max(0, Math.round((to - from) * 1000) / 1000);
}

/** Every message of a session, in columns, so that a million rows are small and quick to filter. */
export class RowTable {
  length = 0;
  /** What ratios are taken over; 0 until a listing is seen. */
  declaredBytes = 0;
  /** In `id`, `pair`, `method`, `tool` and `exchange`, 0 stands for none. */
  private readonly columns = {
    t: new Column(),
    bytes: new Column(),
    offset: new Column(),
    stored: new Column(),
    seq: new Column(),
    id: new Column(),
    pair: new Column(),
    method: new Column(),
    tool: new Column(),
    tags: new Column(),
    exchange: new Column(),
    kind: new Column(),
    fromServer: new Column(),
  };
  private readonly textIds: string[] = [];
  private readonly names: (string | null)[] = [null];
  private readonly nameIndexes = new Map<string, number>();
  private readonly cuts = new Map<number, number>();

  get(row: number): Row {
    return {
      row,
      seq: this.seq(row),
      t: this.t(row),
      from: this.from(row),
      kind: this.kind(row),
      id: this.id(row),
      method: this.method(row),
      tool: this.tool(row),
      bytes: this.bytes(row),
      ms: this.ms(row),
      pairRow: this.pairRow(row),
      ratio: this.ratio(row),
      tags: ROW_TAGS.filter((tag) => this.hasTag(row, tag)),
    };
  }

  seq(row: number): number {
    return this.columns.seq.get(row);
  }

  t(row: number): number {
    return this.columns.t.get(row);
  }

  from(row: number): Sender {
    return this.columns.fromServer.get(row) ? 'server' : 'client';
  }

  kind(row: number): Row['kind'] {
    return KINDS[this.columns.kind.get(row)] ?? 'stray';
  }

  /** Every method that occurs. */
  methods(): string[] {
    const occurs = new Uint8Array(this.names.length);
    for (let row = 0; row < this.length; row++) occurs[this.columns.method.get(row)] = 1;
    return this.names.filter((name, index): name is string => name !== null && occurs[index] === 1);
  }

  id(row: number): string | null {
    const id = this.columns.id.get(row);
    if (!id) return null;
    return id < FIRST_TEXT_ID ? String(id - 1) : this.textIds[id - FIRST_TEXT_ID]!;
  }

  method(row: number): string | null {
    return this.names[this.columns.method.get(row)] ?? null;
  }

  tool(row: number): string | null {
    return this.names[this.columns.tool.get(row)] ?? null;
  }

  bytes(row: number): number {
    return this.columns.bytes.get(row);
  }

  ms(row: number): number | null {
    const pair = this.columns.pair.get(row) - 1;
    return pair >= 0 && pair < row ? elapsedMs(this.t(pair), this.t(row)) : null;
  }

  pairRow(row: number): number | null {
    const pair = this.columns.pair.get(row);
    return pair ? pair - 1 : null;
  }

  ratio(row: number): number | null {
    return this.declaredBytes > 0 && this.hasTag(row, 'delivered')
      ? this.bytes(row) / this.declaredBytes
      : null;
  }

  /** The number of the HTTP exchange that carried it. */
  exchange(row: number): number | null {
    return this.columns.exchange.get(row) || null;
  }

  hasTag(row: number, tag: RowTag): boolean {
    return (this.columns.tags.get(row) & TAG_BITS[tag]) !== 0;
  }

  location(row: number): Location {
    const location = { offset: this.columns.offset.get(row), stored: this.columns.stored.get(row) };
    const cutAt = this.cuts.get(row);
    return cutAt === undefined ? location : { ...location, cutAt };
  }

  /** Adds one of a frame's messages, or without one the frame as a stray line. */
  append(frame: FrameRecord, bodyOffset: number, message?: MessageFacts): number {
    const row = this.length++;
    const { columns } = this;
    const { offset, stored, cutAt } = locate(frame, bodyOffset, message?.span);
    columns.t.set(row, frame.t);
    columns.seq.set(row, frame.seq);
    columns.exchange.set(row, frame.exchange ?? 0);
    columns.bytes.set(row, message?.span?.[1] ?? frame.wire);
    columns.offset.set(row, offset);
    columns.stored.set(row, stored);
    columns.fromServer.set(row, frame.from === 'server' ? 1 : 0);
    columns.kind.set(row, KINDS.indexOf(message?.kind ?? 'stray'));
    columns.method.set(row, this.intern(message?.method));
    columns.tool.set(row, this.intern(message?.tool));
    columns.id.set(row, this.encodeId(message?.id));
    if (cutAt !== undefined) {
      this.cuts.set(row, cutAt);
      this.tag(row, 'cut');
    }
    if (message?.span) this.tag(row, 'batch');
    if (frame.stray === 'broken-json') this.tag(row, 'broken-json');
    const start = offset - bodyOffset;
    if (frame.masked?.some(([at, length]) => at < start + stored && at + length > start))
      this.tag(row, 'masked');
    return row;
  }

  /** The reply takes on its request's method and tool. */
  link(requestRow: number, replyRow: number): void {
    const { pair, method, tool } = this.columns;
    pair.set(requestRow, replyRow + 1);
    pair.set(replyRow, requestRow + 1);
    method.set(replyRow, method.get(requestRow));
    tool.set(replyRow, tool.get(requestRow));
  }

  setTool(row: number, tool: string): void {
    this.columns.tool.set(row, this.intern(tool));
  }

  tag(row: number, tag: RowTag): void {
    const { tags } = this.columns;
    tags.set(row, tags.get(row) | TAG_BITS[tag]);
  }

  untag(row: number, tag: RowTag): void {
    const { tags } = this.columns;
    tags.set(row, tags.get(row) & ~TAG_BITS[tag]);
  }

  private encodeId(id: string | undefined): number {
    if (id === undefined) return 0;
    return COUNTER.test(id) ? Number(id) + 1 : FIRST_TEXT_ID + this.textIds.push(id) - 1;
  }

  private intern(name: string | undefined): number {
    if (name === undefined) return 0;
    let index = this.nameIndexes.get(name);
    if (index === undefined) this.nameIndexes.set(name, (index = this.names.push(name) - 1));
    return index;
  }
}
