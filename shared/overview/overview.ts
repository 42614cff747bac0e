import type { Spread } from '../measure/report';
import type { Definitions } from './definitions';
import type { Evidence, Unused } from './unused';

/** This is also what `overview --json` prints: see docs/commands.md. */
export const OVERVIEW_SCHEMA = 'weighbridge.overview.v1';

/** The origin of a session that only lists a config entry's tools. */
export const WEIGH_ORIGIN = 'weigh';

/** The origin of a census's sessions, which are listed with their census. */
export const CENSUS_ORIGIN = 'census';
/** Where the sessions of our own client go. */
export const OWN_HOST = 'Weighbridge';

export interface Delivered {
  /** Successful calls. */
  calls: number;
  delivered_bytes: number;
  /** The same with each result cut at the host's limit. Equal to it where no limit is known. */
  capped_bytes: number;
}

/** What a host's model got of its calls' replies, errors included. A null is unknown. */
export interface AtModel {
  model: {
    calls: number;
    bytes: number | null;
    tokens: number | null;
    /** `rule` is predicted from a recording, `transcript` is observed, and `mixed` has calls of both kinds. */
    basis: 'rule' | 'transcript' | 'mixed' | null;
  };
  /** How many replies did not reach the model whole. */
  cuts: { cut: number; spilled: number; dropped: number } | null;
  errors: number;
  /** Some of the tokens are scaled up from samples. */
  sampled: boolean;
  /** The calls that `bytes` and `tokens` leave out, for want of a rule or a body, and their size on the wire. */
  unknown: { calls: number; capped_bytes: number };
}

export interface OverviewTool extends Delivered, AtModel {
  tool: string;
  definitions: Definitions | null;
  declared_bytes: number | null;
  delivered: Spread;
}

export interface OverviewServer extends Delivered, AtModel {
  server: string;
  definitions: Definitions | null;
  /** Its host's calls to it are recorded, or were in the period. */
  watched: boolean;
  /** Its entry in a host's config, if it has one. */
  entry: {
    id: string;
    project: string | null;
    transport: 'stdio' | 'http';
    watched: boolean;
    disabled: boolean;
    /** Why its host would not start it: it is disabled, or not approved. */
    held: string | null;
    /** Set for a plugin's, extension's or bundle's file, which is never edited. */
    managed?: string;
  } | null;
  /** Of its newest listing, from the host's traffic or from weighing. Null when there is none. */
  declared_bytes: number | null;
  tool_count: number;
  /** Why it is not started, why there is no listing, or why the newest session failed. */
  reason: string | null;
  /** Its newest session failed. */
  failed: boolean;
  /** Sessions in the period, and the id of the newest. */
  sessions: number;
  session: string | null;
  /** Set when the newest listing differs from the one before: the two sessions to compare. */
  definitions_changed: { a: string; b: string } | null;
  /** Its host's history in the period, which `unused` rests on. */
  evidence: Evidence;
  /** Null without a listing, without history, or while transcripts are still being read. */
  unused: Unused | null;
  /** Heaviest first, as are servers and hosts. */
  tools: OverviewTool[];
}

export interface OverviewHost extends Delivered, AtModel {
  host: string;
  /** Of the servers that are not disabled. */
  definitions: Definitions | null;
  /** The conversations that its transcripts hold of the period. */
  evidence: Evidence;
  /** What its predictions rest on. Null if we know no rule for it. */
  rule: { basis: 'measured' | 'documented'; version: string | null; date: string } | null;
  /** The version that it gave on the wire in its newest session. */
  seen_version: string | null;
  /** Of the servers that are not disabled. */
  declared_bytes: number;
  /** The limit that `capped_bytes` uses, with the host's own wording of it, such as `25,000 tokens`. */
  result_limit: { bytes: number; stated: string } | null;
  servers: OverviewServer[];
}

export interface OverviewPeriod extends Delivered {
  model: AtModel['model'];
  /** ISO 8601. */
  start: string;
  /** What the listings sent in the period weighed. */
  declared_bytes: number;
}

export interface HistoryState {
  /** False once the user has turned the reading of transcripts off. */
  reading: boolean;
  /** All that we have figures of, whatever the overview is narrowed to. */
  conversations: number;
  /** Set while transcripts are still being read, so that every figure is partial. It counts files. */
  partial: { done: number; total: number } | null;
}

export interface Overview {
  schema: typeof OVERVIEW_SCHEMA;
  since: string | null;
  /** The servers that only Weighbridge's own client has used come last, under the host `Weighbridge`. */
  hosts: OverviewHost[];
  /** Every host that has a server or a session, even when `hosts` is narrowed to one. */
  host_names: string[];
  /** The folder that it is narrowed to. */
  project: string | null;
  /** The folders that the chosen hosts worked in during the period, even when it is narrowed to one. */
  project_names: string[];
  history: HistoryState;
  period: 'hour' | 'day' | 'week';
  /** Oldest first, empty ones included. */
  periods: OverviewPeriod[];
  disk: { sessions: number; bytes: number };
  warnings: string[];
}

/** The period that Overview opens with. */
export const FIRST_SPAN_MS = 30 * 86_400_000;

export const MAX_RETENTION_DAYS = 36_500;

export interface Removal {
  sessions: number;
  bytes: number;
  /** Those that stay: live ones, and what retention spares. */
  skipped: number;
}

export interface Weighing {
  /** The entries still to be weighed, the one under way first. */
  waiting: string[];
  total: number;
}
