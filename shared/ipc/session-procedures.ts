import { z } from 'zod';
import type { ListingAnatomy } from '../anatomy/listing-anatomy';
import type { Vocabulary } from '../filter/suggest';
import { RowQuerySchema } from '../filter/terms';
import type { SessionFindings } from '../findings/session-findings';
import type { ArgumentsValidity } from '../form/complaints';
import type { CallFailure } from '../measure/call-failure';
import type { SessionReport } from '../measure/report';
import type { ListChange } from '../measure/session-list';
import type { Budget, CallDetail, LogPage, MessageDetail, RowPage, Timeline } from '../measure/views';
import { SubjectSchema, type HostReadings, type ModelText } from '../views/host-reading';
import { procedure } from './procedure';

const session = z.string();
const index = z.int().nonnegative();

/** Questions about recordings. The library's worker thread answers them. */
export const sessionProcedures = {
  /** Newest first, without discovery-only launches. `unpackSessions` reads it. */
  getSessionList: procedure({}).returns<string>(),
  getReport: procedure({ session }).returns<SessionReport>(),
  /** A `start` past the end gives the last page. */
  getRows: procedure({
    session,
    query: RowQuerySchema,
    start: index,
    count: index.max(1000),
  }).returns<RowPage>(),
  /** The row's position among the matches, or null if it is not one. */
  locateRow: procedure({ session, query: RowQuerySchema, row: index }).returns<number | null>(),
  getVocabulary: procedure({ session }).returns<Vocabulary>(),
  getTimeline: procedure({
    session,
    query: RowQuerySchema,
    slices: index.min(1).max(1000),
  }).returns<Timeline>(),
  /** Each text in the answer is cut to `maxBytes`. */
  getMessage: procedure({ session, row: index, maxBytes: index }).returns<MessageDetail>(),
  /** Newest first. */
  getCalls: procedure({ session, tool: z.string(), limit: index.max(1000) }).returns<CallDetail[]>(),
  /** Null unless the row is the request or the reply of a call that failed. */
  getCallFailure: procedure({ session, row: index }).returns<CallFailure | null>(),
  getBudget: procedure({ session }).returns<Budget>(),
  getFindings: procedure({ session }).returns<SessionFindings>(),
  getListingAnatomy: procedure({ session }).returns<ListingAnatomy | null>(),
  /** Null for what no host passes on, such as the reply to a cancelled call. */
  getHostReadings: procedure({ session, subject: SubjectSchema }).returns<HostReadings | null>(),
  getModelText: procedure({ session, subject: SubjectSchema, host: z.string() }).returns<ModelText | null>(),
  getLog: procedure({ session, maxLines: index }).returns<LogPage>(),
};

export interface SessionEvents {
  /** Null asks the window to get the whole list again. */
  sessionsChanged: ListChange | null;
  /** A session that the window has asked about grew, or changed its state. */
  sessionChanged: { session: string };
  /** More of the hosts' transcripts has been read, or our figures of them were erased. */
  historyChanged: null;
}

export const formProcedures = {
  /** ajv compiles to code, which the window is not allowed to run. */
  validateArguments: procedure({
    schemaJson: z.string(),
    argumentsJson: z.string(),
  }).returns<ArgumentsValidity>(),
};
