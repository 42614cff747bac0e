import type { Handlers } from '../../shared/ipc/procedure';
import { failureOfCall } from '../../shared/measure/call-failure';
import type { Timeline } from '../../shared/measure/views';
import type { LibraryProcedures } from './library-procedures';
import type { OpenSession } from '../sessions/open-session';
import type { SessionLibrary } from './session-library';

/** A body search answers this often. The window drives it, so one that nobody is looking at costs nothing. */
const SEARCH_MS = 100;

/** Queries about rows. */
export function rowHandlers(
  library: SessionLibrary,
): Handlers<
  Pick<LibraryProcedures, 'getRows' | 'locateRow' | 'getTimeline' | 'getVocabulary' | 'getCallFailure'>
> {
  return {
    getVocabulary: ({ session: id }) =>
      library.use(id, ({ session }) => ({
        tools: session.report().tools.map(({ name }) => name),
        methods: session.fold.rows.methods(),
      })),
    getCallFailure: ({ session: id, row }) =>
      library.use(id, ({ session }) => {
        const { callTable } = session.fold;
        const call = callTable.atRow(row);
        return call === undefined ? null : failureOfCall(session, callTable.get(call));
      }),
    getRows: ({ session: id, query, start: wanted, count }) =>
      library.use(id, async ({ session, queries }) => {
        const { rows, bytes, maxBytes, searching } = await queries.matches(query, SEARCH_MS);
        const start = wanted < rows.length ? wanted : Math.max(0, rows.length - count);
        return {
          start,
          rows: rows.slice(start, start + count).map((row) => session.fold.rows.get(row)),
          matched: rows.length,
          matchedBytes: bytes,
          total: session.fold.rows.length,
          maxBytes,
          searching,
        };
      }),
    locateRow: ({ session: id, query, row }) =>
      library.use(id, async ({ queries }) => {
        const position = (await queries.matches(query, SEARCH_MS)).rows.indexOf(row);
        return position < 0 ? null : position;
      }),
    getTimeline: ({ session: id, query, slices }) =>
      library.use(id, async ({ session, queries }) => {
        const { rows, searching } = await queries.matches(query, SEARCH_MS);
        return { ...timelineOf(session, rows, slices), searching };
      }),
  };
}

/** It spans all of the traffic, so that a filter never moves the axis. */
function timelineOf(
  { fold: { rows } }: OpenSession,
  matches: number[],
  count: number,
): Omit<Timeline, 'searching'> {
  const durationMs = rows.length > 0 ? Math.max(0, rows.t(rows.length - 1)) : 0;
  const slices: Timeline['slices'] = Array.from({ length: count }, () => ({ bytes: 0, largestRow: null }));
  for (const row of matches) {
    const index = durationMs > 0 ? Math.floor((rows.t(row) / durationMs) * count) : 0;
    const slice = slices[Math.max(0, Math.min(count - 1, index))]!;
    const bytes = rows.bytes(row);
    slice.bytes += bytes;
    if (slice.largestRow === null || bytes > rows.bytes(slice.largestRow)) slice.largestRow = row;
  }
  return { durationMs, slices };
}
