import { z } from 'zod';
import type { Vocabulary } from '../filter/suggest';
import type { ListingAnatomy } from '../anatomy/listing-anatomy';
import type { SessionFindings } from '../findings/session-findings';
import type { SessionReport, SessionSummary } from '../measure/report';
import type { Budget, CallDetail, LogPage, MessageDetail, RowPage, Timeline } from '../measure/views';
import { call } from './call';

const session = z.string();
const index = z.int().nonnegative();

const RowQuerySchema = z.object({
  filter: z.string(),
  sort: z.object({ by: z.enum(['seq', 'method', 'bytes', 'ms']), descending: z.boolean() }).optional(),
  /** A body search answers with what it has found, and reads no further. */
  cancelled: z.boolean().optional(),
});
export type RowQuery = z.infer<typeof RowQuerySchema>;

/** Questions about recordings. The library's worker thread answers them. */
export const sessionCalls = {
  /** Newest first, without discovery-only launches. */
  listSessions: call({}).returns<SessionSummary[]>(),
  getReport: call({ session }).returns<SessionReport>(),
  /** A `start` past the end gives the last page. */
  getRows: call({ session, query: RowQuerySchema, start: index, count: index.max(1000) }).returns<RowPage>(),
  /** The row's position among the matches, or null if it is not one. */
  locateRow: call({ session, query: RowQuerySchema, row: index }).returns<number | null>(),
  getVocabulary: call({ session }).returns<Vocabulary>(),
  getTimeline: call({ session, query: RowQuerySchema, slices: index.min(1).max(1000) }).returns<Timeline>(),
  /** Each text in the answer is cut to `maxBytes`. */
  getMessage: call({ session, row: index, maxBytes: index }).returns<MessageDetail>(),
  /** Newest first. */
  getCalls: call({ session, tool: z.string(), limit: index.max(1000) }).returns<CallDetail[]>(),
  getBudget: call({ session }).returns<Budget>(),
  getFindings: call({ session }).returns<SessionFindings>(),
  getListingAnatomy: call({ session }).returns<ListingAnatomy | null>(),
  getLog: call({ session, maxLines: index }).returns<LogPage>(),
};

export interface SessionEvents {
  sessionsChanged: SessionSummary[];
  /** A session that the window has asked about grew, or changed its state. */
  sessionChanged: { session: string };
}
