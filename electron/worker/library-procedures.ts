import { z } from 'zod';
import type { CensusRow } from '../../shared/census/row';
import type { CensusSummary } from '../../shared/census/summary';
import { EXPORT_FORMAT_NAMES } from '../../shared/export-formats';
import type { ExportedGate } from '../../shared/gate/gate-file';
import { anatomyProcedures } from '../../shared/ipc/anatomy-procedures';
import { compareProcedures, type OpenedFile } from '../../shared/ipc/compare-procedures';
import { conversationProcedures } from '../../shared/ipc/conversation-procedures';
import { offerQueries } from '../../shared/ipc/offer-procedures';
import { overviewProcedures } from '../../shared/ipc/overview-procedures';
import { procedure } from '../../shared/ipc/procedure';
import { formProcedures, sessionProcedures, type SessionEvents } from '../../shared/ipc/session-procedures';
import type { ListedSession } from '../../shared/measure/session-list';
import type { OverviewConfig } from '../../shared/overview/group-sessions';
import type { Overview } from '../../shared/overview/overview';
import { RowSchema, TotalSchema, type CallsPage } from '../../shared/overview/selection';
import type { RecordingHeader } from '../../shared/recording/records';
import type { RecordedCalls } from '../../shared/replay/plan-replay';
import type { PlannedCall, Suggestion } from '../../shared/safety/probe-plan';
import type { RowSource } from '../census/measure-row';
import type { Removed } from '../sessions/remove-sessions';
import type { Expired } from '../settings/retention';

const OVERVIEW_REQUEST = {
  configs: z.custom<OverviewConfig[]>(),
  sinceMs: z.number().nullable(),
  hosts: z.array(z.string()).nullable(),
  project: z.string().nullish(),
};

/** What the window asks of the library's worker, by way of main. */
export const forwardedProcedures = {
  ...sessionProcedures,
  ...compareProcedures,
  ...conversationProcedures,
  ...offerQueries,
  ...formProcedures,
  ...anatomyProcedures,
};

/** What main may ask of it: all that, and what involves a path. */
export const libraryProcedures = {
  ...forwardedProcedures,
  listSessions: procedure({}).returns<ListedSession[]>(),
  frameBytes: procedure({ session: z.string(), row: z.int() }).returns<Uint8Array>(),
  writeGate: procedure({
    session: z.string(),
    path: z.string(),
    listed: z.custom<PlannedCall[]>().optional(),
  }).returns<ExportedGate>(),
  /** A recording or a baseline. A file from outside the sessions folder is listed until the app quits. */
  openFile: procedure({ path: z.string() }).returns<OpenedFile>(),
  comparisonText: procedure({
    a: z.string(),
    b: z.string(),
    format: z.enum(['html', 'md', 'json']),
  }).returns<string>(),
  /** Gives the warnings. */
  writeExport: procedure({
    session: z.string(),
    format: z.enum(EXPORT_FORMAT_NAMES),
    path: z.string(),
  }).returns<string[]>(),
  replaySource: procedure({ session: z.string() }).returns<
    RecordedCalls & { header: RecordingHeader; external: boolean }
  >(),
  valueSources: procedure({ session: z.string(), names: z.array(z.string()) }).returns<{
    inResults: Record<string, Suggestion[]>;
    capabilities: string[];
  }>(),
  buildOverview: procedure(OVERVIEW_REQUEST).returns<Overview>(),
  totalCalls: procedure({
    ...OVERVIEW_REQUEST,
    total: TotalSchema,
    offset: z.int(),
    limit: z.int(),
  }).returns<CallsPage>(),
  writeServerPage: procedure({
    ...OVERVIEW_REQUEST,
    row: RowSchema,
    format: z.enum(['html', 'csv']),
    path: z.string(),
  }).returns(),
  getObservedText: overviewProcedures.getObservedText,
  getLastOverview: overviewProcedures.getLastOverview,
  hasHistory: overviewProcedures.hasHistory,
  eraseHistory: overviewProcedures.eraseHistory,
  setHistoryReading: overviewProcedures.setHistoryReading,
  measureCensusRow: procedure({ source: z.custom<RowSource>() }).returns<CensusRow>(),
  summariseCensus: procedure({ path: z.string() }).returns<{ summary: CensusSummary; warnings: string[] }>(),
  /** Null for a file that cannot be read. */
  countCensusRows: procedure({ paths: z.array(z.string()) }).returns<(number | null)[]>(),
  writeCensusDocuments: procedure({ path: z.string(), folder: z.string() }).returns(),
  censusAsSide: procedure({ path: z.string(), name: z.string() }).returns<string>(),
  forgetCensusSide: procedure({ path: z.string() }).returns(),
  removeSession: procedure({ session: z.string() }).returns<Removed>(),
  pruneSessions: procedure({ olderThanMs: z.number(), dryRun: z.boolean() }).returns<Removed>(),
  expireSessions: procedure({ days: z.int(), dryRun: z.boolean() }).returns<Expired>(),
  baselineText: procedure({ session: z.string() }).returns<{ text: string; label: string }>(),
};

export type LibraryProcedures = typeof libraryProcedures;

export type OnLibraryEvent = <Name extends keyof SessionEvents>(
  name: Name,
  payload: SessionEvents[Name],
) => void;

/** What the worker may call in main. */
export interface LibraryHost {
  emit: OnLibraryEvent;
}
