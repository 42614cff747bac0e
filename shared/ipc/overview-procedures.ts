import { z } from 'zod';
import { CallAddressSchema, type CallText } from '../history/conversation';
import { MAX_RETENTION_DAYS, type Overview, type Removal, type Weighing } from '../overview/overview';
import { RowSchema, ScopeSchema, TotalSchema, type CallsPage } from '../overview/selection';
import { procedure } from './procedure';

const days = z.int().min(1).max(MAX_RETENTION_DAYS);

export const overviewProcedures = {
  /** Does not wait for the transcripts: `historyChanged` says when to ask again. */
  getOverview: procedure(ScopeSchema.shape).returns<Overview>(),
  /** Overview as it first opens, from the last time that it was worked out. It is kept only where that is slow. */
  getLastOverview: procedure({}).returns<Overview | null>(),
  /**
   * Launches each of these host entries in turn, lists its tools and stops it. Resolves at the end.
   * Refuses if a command is no longer the one that was shown.
   */
  weighServers: procedure({ shown: z.array(z.object({ id: z.string(), target: z.string() })) }).returns(),
  cancelWeighing: procedure({}).returns(),
  /** A session opened from an outside file only leaves the list. */
  removeSession: procedure({ session: z.string() }).returns<Removal>(),
  pruneSessions: procedure({ olderThanMs: z.number().nonnegative(), dryRun: z.boolean() }).returns<Removal>(),
  /** How many days sessions are kept. Null is forever. */
  getRetention: procedure({}).returns<number | null>(),
  previewRetention: procedure({ days }).returns<Removal>(),
  /** Deletes what is older at once. */
  setRetention: procedure({ days: days.nullable() }).returns<Removal>(),
  getTotalCalls: procedure({
    ...ScopeSchema.shape,
    ...TotalSchema.shape,
    offset: z.int().nonnegative().default(0),
    limit: z.int().positive(),
  }).returns<CallsPage>(),
  getObservedText: procedure(CallAddressSchema.shape).returns<CallText>(),
  /** Asks where to save a server's page. Null if the user cancels. */
  exportServer: procedure({
    ...ScopeSchema.shape,
    host: z.string(),
    row: RowSchema,
    format: z.enum(['html', 'csv']),
  }).returns<{ path: string } | null>(),
  /** Quick: it waits for no transcript to be read. */
  hasHistory: procedure({}).returns<boolean>(),
  eraseHistory: procedure({}).returns(),
  setHistoryReading: procedure({ reading: z.boolean() }).returns(),
};

export interface OverviewEvents {
  weighingChanged: Weighing | null;
}
