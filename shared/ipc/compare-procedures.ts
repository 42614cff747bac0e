import { z } from 'zod';
import type { Comparison } from '../compare/comparison';
import type { ExportedGate } from '../gate/gate-file';
import type { HostChange } from '../replay/model-change';
import type { PairedTotals, SessionChange } from '../replay/session-change';
import { procedure } from './procedure';

/** A session's id, or the id that main gave to a file that the user opened. */
const side = z.string();

export interface OpenedFile {
  id: string;
  name: string;
  kind: 'recording' | 'baseline';
}

/** A comparison whose long lists are cut, with what was left out of each server's. */
export interface ComparisonView extends Comparison {
  omitted: { findings: number; paired: number; only_a: number; only_b: number }[];
  /** Of each server, from before the cut. */
  totals: PairedTotals[];
}

/** The library's worker thread answers these. */
export const compareProcedures = {
  getComparison: procedure({ a: side, b: side, limit: z.int().positive() }).returns<ComparisonView>(),
  /** Against the session given, else the pinned run of its label, else the one before it that listed its tools. Null if there is none. */
  getSessionChange: procedure({
    session: z.string(),
    against: z.string().optional(),
  }).returns<SessionChange | null>(),
  /** Predicted, for the hosts with a measured rule. Empty if too much changed to predict quickly. */
  getModelChange: procedure({ session: z.string(), against: z.string() }).returns<HostChange[]>(),
  /** Baselines opened since the app started, and the published census. */
  listBaselineFiles: procedure({}).returns<OpenedFile[]>(),
};

export const gateProcedures = {
  /** Asks where to save it. Null if the user dismisses that. */
  exportGate: procedure({ session: z.string() }).returns<ExportedGate | null>(),
};
