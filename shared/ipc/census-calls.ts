import { z } from 'zod';
import type { CensusSummary } from '../census/summary';
import { call } from './call';

const CatalogueSourceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('quick') }),
  z.object({ kind: z.literal('built-in') }),
  z.object({ kind: z.literal('hosts') }),
  z.object({ kind: z.literal('file'), path: z.string() }),
]);
export type CatalogueSource = z.infer<typeof CatalogueSourceSchema>;

const CensusSetupSchema = z.object({
  source: CatalogueSourceSchema,
  only: z.string(),
  root: z.string().optional(),
});
export type CensusSetup = z.infer<typeof CensusSetupSchema>;

export interface PlannedServer {
  server: string;
  /** With secrets masked. */
  commandLine: string;
  /** How to install its runner, if that is missing. */
  missingRunner: string | null;
}

export interface CensusListing {
  /** The folder that holds `census.jsonl` and its documents. */
  folder: string;
  startedAt: string;
  servers: number;
}

export interface CensusState {
  folder: string;
  summary: CensusSummary;
  /** The servers that have no row yet, in order. Empty for a census whose catalogue is unknown. */
  remaining: PlannedServer[];
  /** What is being done with the first of `remaining`. Null when the census is not running. */
  activity: string | null;
}

const folder = z.string();

export const censusCalls = {
  chooseCatalogue: call({}).returns<string | null>(),
  /** What would run. A malformed catalogue or a missing root is refused here. */
  planCensus: call({ setup: CensusSetupSchema }).returns<PlannedServer[]>(),
  /** Gives the new census's folder, under the home folder, at once. One census runs at a time. */
  startCensus: call({ setup: CensusSetupSchema }).returns<string>(),
  resumeCensus: call({ folder }).returns(),
  cancelCensus: call({}).returns(),
  /** Newest first. */
  listCensuses: call({}).returns<CensusListing[]>(),
  /** Lets the user choose a `census.jsonl`, ours or callwitness's, and gives what `getCensus` takes. */
  openCensus: call({}).returns<string | null>(),
  getCensus: call({ folder }).returns<CensusState>(),
  /** Writes the three files to a folder that the user chooses, and gives that. */
  exportCensus: call({ folder }).returns<string | null>(),
  /** Gives the id of its baseline as a side of Compare. */
  censusAsSide: call({ folder }).returns<string>(),
};

export interface CensusEvents {
  censusChanged: { folder: string };
}
