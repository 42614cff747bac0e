import type { CallOutcome, Outcomes, Spread } from '../measure/report';
import type { ToolDefinition } from '../protocol/tool';
import type { Verdict } from '../safety/probe-plan';
import type { Place } from '../servers/label';

/** See docs/baseline.md. Optional fields are those that a callwitness document lacks. */
export const BASELINE_SCHEMA = 'callwitness.baseline.v1';
export const BASELINE_FORMAT = 1;

export interface BaselineCall {
  tool: string;
  arguments_bytes: number;
  returned_bytes: number;
  ms: number;
  payload_bytes?: number;
  arguments_sha256?: string;
  /** This and `breaks_schema` are absent where the reply was not read. */
  result_bytes?: number;
  breaks_schema?: boolean;
}

export interface FailedCall {
  tool: string;
  arguments_sha256: string;
  outcome: Exclude<CallOutcome, 'succeeded'>;
  /** Its place among all of the server's calls, from 0. */
  index?: number;
  returned_bytes?: number;
  payload_bytes?: number;
  result_bytes?: number;
}

export interface BaselineTool {
  name: string;
  bytes: number;
  definition: ToolDefinition;
  /** In memory only, when parsing changed a number's digits: `serialiseBaseline` writes it as `definition`. */
  definitionJson?: string;
  flags: { flag: string; where: string; text: string }[];
  census_flags: string[];
  auto_call: Verdict;
}

/** What was seen of one server. Its other figures are computed from these. */
export interface ServerMeasurement extends Place {
  server: string;
  package: string;
  /** 0 when no listing was seen. */
  declared_bytes: number;
  tool_count: number;
  calls: BaselineCall[];
  failed_calls?: FailedCall[];
  /** Why the figures are incomplete. Absent when they are not. */
  partial?: string[];
  tools?: BaselineTool[];
  /** Absent when no handshake was seen. */
  instruction_flags?: BaselineTool['flags'];
  /** The edition of the rules that found them. Absent means the first. */
  flag_rules?: number;
  instructions_bytes?: number;
  stray?: { frames: number; bytes: number };
  /** Why calls or their answers may be missing. */
  cut_short?: string;
  era?: 'legacy' | 'modern';
}

export interface BaselineServer extends ServerMeasurement {
  returned_bytes: Spread;
  argument_bytes: Spread;
  returned_over_declared?: { p50: number; max: number };
  outcomes?: Outcomes;
}

export interface BaselineFailure {
  server: string;
  reason: string;
}

export interface Baseline {
  schema: typeof BASELINE_SCHEMA;
  weighbridge_format?: number;
  origin: 'local' | 'census';
  generated_at: string;
  generated_by?: string;
  caveat?: string;
  sample: {
    servers_attempted?: number;
    servers_started: number;
    servers_called: number;
    tools_declared: number;
    calls: number;
  };
  failures?: BaselineFailure[];
  returned_bytes_all: number[];
  overall: { returned_bytes: Spread; argument_bytes: Spread; declared_bytes?: Spread };
  servers: BaselineServer[];
}
