import { z } from 'zod';
import type { CensusRow } from '../../shared/census/row';
import type { CensusSummary } from '../../shared/census/summary';
import { EXPORT_FORMAT_NAMES } from '../../shared/export-formats';
import { anatomyCalls } from '../../shared/ipc/anatomy-calls';
import { call } from '../../shared/ipc/call';
import { compareCalls, type OpenedFile } from '../../shared/ipc/compare-calls';
import { formCalls } from '../../shared/ipc/form-calls';
import type { ExportedGate } from '../../shared/ipc/gate-calls';
import { offerQuestions } from '../../shared/ipc/offer-calls';
import { sessionCalls, type SessionEvents } from '../../shared/ipc/session-calls';
import type { OverviewConfig } from '../../shared/overview/group-sessions';
import type { Overview } from '../../shared/overview/overview';
import type { RecordingHeader } from '../../shared/recording/records';
import type { RecordedCalls } from '../../shared/replay/plan-replay';
import type { RowSource } from '../census/measure-row';
import type { Removed } from './remove-sessions';

/** What main may ask of the library's worker: all that the window may, and what involves a path. */
export const libraryCalls = {
  ...sessionCalls,
  ...compareCalls,
  ...offerQuestions,
  ...formCalls,
  ...anatomyCalls,
  frameBytes: call({ session: z.string(), row: z.int() }).returns<Uint8Array>(),
  writeGate: call({ session: z.string(), path: z.string() }).returns<ExportedGate>(),
  /** A recording or a baseline. A file from outside the sessions folder is listed until the app quits. */
  openFile: call({ path: z.string() }).returns<OpenedFile>(),
  comparisonText: call({
    a: z.string(),
    b: z.string(),
    format: z.enum(['html', 'md', 'json']),
  }).returns<string>(),
  /** Gives the warnings. */
  writeExport: call({ session: z.string(), format: z.enum(EXPORT_FORMAT_NAMES), path: z.string() }).returns<
    string[]
  >(),
  replaySource: call({ session: z.string() }).returns<
    RecordedCalls & { header: RecordingHeader; external: boolean }
  >(),
  buildOverview: call({
    configs: z.custom<OverviewConfig[]>(),
    sinceMs: z.number().nullable(),
  }).returns<Overview>(),
  measureCensusRow: call({ source: z.custom<RowSource>() }).returns<CensusRow>(),
  summariseCensus: call({ path: z.string() }).returns<{ summary: CensusSummary; warnings: string[] }>(),
  /** Null for a file that cannot be read. */
  countCensusRows: call({ paths: z.array(z.string()) }).returns<(number | null)[]>(),
  writeCensusDocuments: call({ path: z.string(), folder: z.string() }).returns(),
  censusAsSide: call({ path: z.string(), name: z.string() }).returns<string>(),
  forgetCensusSide: call({ path: z.string() }).returns(),
  removeSession: call({ session: z.string() }).returns<Removed>(),
  pruneSessions: call({ olderThanMs: z.number(), dryRun: z.boolean() }).returns<Removed>(),
  baselineText: call({ session: z.string() }).returns<{ text: string; label: string }>(),
};

export type LibraryCalls = typeof libraryCalls;

export type OnLibraryEvent = <Name extends keyof SessionEvents>(
  name: Name,
  payload: SessionEvents[Name],
) => void;

/** What the worker may call in main. */
export interface LibraryHost {
  emit: OnLibraryEvent;
}
