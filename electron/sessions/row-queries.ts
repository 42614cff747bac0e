import { setImmediate } from 'node:timers/promises';
import { compileFilter, type CompiledFilter } from '../../shared/filter/compile-filter';
import { parseFilter } from '../../shared/filter/parse-filter';
import type { RowQuery } from '../../shared/filter/terms';
import type { RowPage } from '../../shared/measure/views';
import type { OpenSession } from './open-session';
import { RowOrder, type RowSort } from './row-order';
import { searchBodies } from './search-bodies';

export interface Matches {
  /** In the query's order. Valid until the next `await`. */
  rows: number[];
  bytes: number;
  maxBytes: number;
}

type Progress = Pick<RowPage, 'searching'>;

const KEPT_FILTERS = 4;
/** Beyond this, what each filter remembers takes tens of megabytes. */
const MANY_ROWS = 2_000_000;
const SLICE_MS = 8;

/** Answers row queries about one session, and remembers enough to ask each row only once. */
export class RowQueries {
  private readonly scans = new Map<string, Scan>();

  constructor(private readonly session: OpenSession) {}

  /** After `searchMs` a body search gives what it has found. It resumes if it is asked again. */
  async matches({ filter, sort, cancelled }: RowQuery, searchMs = Infinity): Promise<Matches & Progress> {
    const scan = this.scans.get(filter) ?? new Scan(this.session, filter);
    this.scans.delete(filter);
    this.scans.set(filter, scan);
    const end = this.session.fold.rows.length;
    while (this.scans.size > (end > MANY_ROWS ? 2 : KEPT_FILTERS))
      this.scans.delete(this.scans.keys().next().value!);
    const { searchesBodies } = scan.filter;
    const deadline = searchesBodies ? performance.now() + searchMs : Infinity;
    if (!(searchesBodies && cancelled)) {
      while (!scan.advance(end) && performance.now() < deadline) await setImmediate();
    }
    return { ...scan.matches(sort), searching: scan.scanned < end ? scan.scanned / end : null };
  }
}

class Scan {
  readonly filter: CompiledFilter;
  /** The rows that pass the settled terms, in file order. */
  private readonly passed: Matches = { rows: [], bytes: 0, maxBytes: 0 };
  scanned = 0;
  private order?: RowOrder;
  private tagged?: { stamp: string; matches: Matches };

  constructor(
    private readonly session: OpenSession,
    text: string,
  ) {
    this.filter = compileFilter(parseFilter(text).terms, session.fold.rows, searchBodies(session));
  }

  /** Works for one slice of time. True once every row before `end` has been asked. */
  advance(end: number): boolean {
    const deadline = performance.now() + SLICE_MS;
    const rowsPerLook = this.filter.searchesBodies ? 4 : 4096;
    while (this.scanned < end) {
      if (this.filter.settled(this.scanned)) this.add(this.passed, this.scanned);
      if (++this.scanned % rowsPerLook === 0 && performance.now() > deadline) break;
    }
    return this.scanned >= end;
  }

  matches(sort: RowSort | undefined): Matches {
    const { changing } = this.filter;
    const rows = this.sorted(sort);
    if (!changing) return { ...this.passed, rows };
    const stamp = JSON.stringify([this.session.revision, this.scanned, sort]);
    if (this.tagged?.stamp !== stamp) {
      const matches: Matches = { rows: [], bytes: 0, maxBytes: 0 };
      for (const row of rows) if (changing(row)) this.add(matches, row);
      this.tagged = { stamp, matches };
    }
    return this.tagged.matches;
  }

  private sorted(sort: RowSort | undefined): number[] {
    if (!sort || (sort.by === 'seq' && !sort.descending)) return this.passed.rows;
    if (this.order?.sort.by !== sort.by || this.order.sort.descending !== sort.descending) {
      this.order = new RowOrder(this.session.fold.rows, sort);
    }
    return this.order.of(this.passed.rows);
  }

  private add(matches: Matches, row: number): void {
    const bytes = this.session.fold.rows.bytes(row);
    matches.rows.push(row);
    matches.bytes += bytes;
    matches.maxBytes = Math.max(matches.maxBytes, bytes);
  }
}
