import type { Flag } from '../flags/flag';
import type { ToolDefinition } from '../protocol/tool';
import type { ExitRecord, Peer, RecordingHeader } from '../recording/records';
import type { Verdict } from '../safety/probe-plan';
import type { Unstored } from './unstored';

/** Each value is one that occurred; all are 0 when `n` is. */
export interface Spread {
  n: number;
  min: number;
  p50: number;
  p95: number;
  max: number;
}

export type CallOutcome = 'succeeded' | 'errored' | 'unanswered' | 'cancelled';

/** `attempted` is always the sum of the rest. */
export type Outcomes = Record<'attempted' | CallOutcome, number>;

/** One tool call, with all of its rounds and task polls. Rows index the session's messages from 0. */
export interface Call {
  tool: string;
  argumentsBytes: number;
  argumentsHash: string;
  argumentsMasked: boolean;
  outcome: CallOutcome;
  /** The size of the final reply, errors and late replies included; 0 while there is none. */
  returnedBytes: number;
  payloadBytes: number;
  startedMs: number;
  ms: number | null;
  rounds: number;
  requestRow: number;
  resultRow: number | null;
}

/** What only a result's body can tell. An absent field is unknown: never "the same" or "fits". */
export interface CallDetail {
  /** All that a host receives: the result or error with its `_meta`, less what the protocol era alone adds. */
  resultBytes?: number;
  /** Of the content and structured content. Equal hashes mean equal content. */
  contentHash?: string;
  /** How the result breaks its tool's outputSchema. Null if it fits, or the tool has none. */
  schemaBreach?: string | null;
}

export interface ToolReport {
  name: string;
  /** Null for a tool that was called but is not in the listing. Its `bytes` are then 0. */
  definition: ToolDefinition | null;
  /** The definition as it was on the wire, with its numbers' own digits. */
  definitionJson: string | null;
  bytes: number;
  flags: Flag[];
  censusFlags: string[];
  autoCall: Verdict;
  delivered: Spread;
  ms: Spread;
  outcomes: Outcomes;
}

export interface Declared {
  /** The newest listing, summed over its pages. */
  bytes: number;
  toolCount: number;
  pages: number;
  partial: boolean;
  /** How many listings there were, and what they weighed together. */
  listings: number;
  trafficBytes: number;
  /** The first reply of the newest listing. */
  row: number;
}

/** `interrupted`: the recording has no seal and nobody is writing it. */
export type SessionState = 'live' | 'ended' | 'interrupted';

export interface Failure {
  reason: string;
  /** The likely fix. */
  hint: string | null;
  stderrTail: string;
}

/** Every figure of one session. */
export interface SessionReport {
  header: RecordingHeader;
  state: SessionState;
  era: 'legacy' | 'modern' | null;
  client: Peer | null;
  server: Peer | null;
  instructions: string | null;
  instructionsBytes: number;
  instructionFlags: Flag[];
  /** Null when no listing was seen. */
  declared: Declared | null;
  /** Of the calls that succeeded. */
  delivered: Spread;
  deliveredBytes: number;
  ratio: { p50: number; max: number } | null;
  outcomes: Outcomes;
  /** In declared order, then the tools that were called without being listed. */
  tools: ToolReport[];
  frames: number;
  wireBytes: number;
  /** Lines that are not JSON-RPC. */
  stray: { frames: number; bytes: number };
  stderrBytes: number;
  /** The part of the figures above that is past a limit for storing. */
  unstored: Unstored;
  /** More than 0 makes every figure partial. */
  unrecordedBytes: number;
  /** Bytes of the file that could not be read as records, which makes every figure partial too. */
  damagedBytes: number;
  durationMs: number;
  exit: ExitRecord | null;
  failure: Failure | null;
  /** Set while the server runs and has not answered yet, with its last line of stderr and what may be holding it up. */
  starting?: { stderr: string; hint: string | null };
  /** Whole sentences: a file cut short, a gap, stray output, a stuck cursor. */
  warnings: string[];
}

/** A session as a list shows it. */
export interface SessionSummary {
  id: string;
  path: string;
  label: string;
  package: string | null;
  startedAt: string;
  state: SessionState;
  origin: string;
  clientName: string | null;
  declaredBytes: number | null;
  toolCount: number;
  delivered: Spread;
  frames: number;
  fileBytes: number;
  failure: string | null;
  starting?: true;
  /** A throwaway launch that only asked `server/discover`. Lists pass it over. */
  discoveryOnly: boolean;
  /** Opened from a file outside the sessions folder. */
  external: boolean;
}
