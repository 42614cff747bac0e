import type { Baseline, BaselineFailure, BaselineServer } from '../baseline/baseline';
import {
  instructionFlagsOf,
  instructionsBytesOf,
  LISTING_INCOMPLETE,
  whyCutShort,
  whyPartial,
} from '../baseline/session-facts';
import { ownHomeRemover } from '../baseline/shareable';
import { findFlags } from '../flags/find-flags';
import type { Host } from '../hosts/hosts';
import type { ModelResult } from '../hosts/predict-result';
import type { Call, CallDetail as ResultDetail, CallOutcome, SessionReport } from '../measure/report';
import { placeOf, type Place } from '../servers/label';
import type { FlagChange, SideInfo } from './comparison';
import type { PathSizes } from './path-changes';

/** By host id, for the hosts whose model is predicted not to get a result whole. */
export type Fates = Record<string, Exclude<ModelResult['fate'], 'whole'>>;

/** What a host's model gets of a side. Null where that cannot be predicted. */
export interface SideModel {
  resultOf: (call: SideCall, host: Host) => Pick<ModelResult, 'text' | 'bytes' | 'fate' | 'why'> | null;
  /** The instructions and definitions, once all are loaded. */
  definitionsOf: (host: Host) => { text: string; bytes: number } | null;
}

export interface CallDetail extends ResultDetail {
  /** Only where a file holds them in place of the body. */
  paths?: PathSizes;
  fates?: Fates;
}

export interface SideTool {
  name: string;
  bytes: number;
  /** A JSON object, in any spelling. */
  definitionJson: string;
  flags: FlagChange[];
}

/** A session's `Call` is one of these. */
export interface SideCall {
  tool: string;
  /** Empty when it is not known. Such a call never pairs. */
  argumentsHash: string;
  argumentsMasked?: boolean;
  outcome: CallOutcome;
  /** For a failed call, 0 means that it is not known. */
  returnedBytes: number;
  payloadBytes?: number;
  ms?: number | null;
  requestRow?: number;
  resultRow?: number | null;
}

export interface SideServer extends Place {
  server: string;
  package: string;
  /** Null when no listing was seen. */
  declaredBytes: number | null;
  toolCount: number;
  /** Null when the definitions are not held. */
  tools: SideTool[] | null;
  /** Absent when the side does not hold them. */
  instructionFlags?: FlagChange[];
  /** The edition of the rules that found them. Absent when they were found just now. */
  flagRules?: number;
  instructionsBytes?: number;
  /** Lines that are not JSON-RPC. */
  strayFrames?: number;
  strayBytes?: number;
  /** A sentence on why calls may be missing: the recording is unsealed, damaged or has a gap, or the server crashed. */
  cutShort?: string;
  era?: 'legacy' | 'modern';
  /** Another program took the sizes and `toolCount`, in its own way. They compare only with its own. */
  counting?: 'callwitness';
  /** In the order they were made, unless `failuresApart`. */
  calls: readonly SideCall[];
  /** The failed calls come last, and where they stood among their repeats is not known. */
  failuresApart?: boolean;
  /** As in a callwitness baseline: no argument hashes, and no failed calls. */
  sizesOnly?: boolean;
  /** A call without an answer may yet get one, so it is left unpaired. */
  live?: boolean;
  /** Sentences on why the figures are incomplete. */
  partial?: string[];
  /** Sentences on how this side differs from the other in what it measured. */
  notes?: string[];
  /** As JSON text. It is asked only about the calls that are shown. */
  argumentsOf?: (call: SideCall) => string | null;
  /** May read a body, within a budget for the side: ask about the calls that matter most first. */
  detailOf?: (call: SideCall) => CallDetail;
  /** The reply as it was on the wire, for the few calls that are shown. Null without a whole body. */
  replyOf?: (call: SideCall) => Uint8Array | null;
  model?: SideModel;
}

/** One half of a comparison, whatever kind of file it came from. */
export interface Side {
  info: SideInfo;
  servers: SideServer[];
  failures?: BaselineFailure[];
}

const UNSEALED = 'The recording has no seal: it is still being written, or was cut short.';

export const flagChange = ({ flag, where, text }: FlagChange): FlagChange => ({ flag, where, text });

export function sideOfSession(
  report: SessionReport,
  calls: readonly Call[],
  readers: Pick<SideServer, 'argumentsOf' | 'detailOf' | 'replyOf'> = {},
): Side {
  const { header, declared, failure } = report;
  // A baseline does the same, and a session must equal its own baseline.
  const removeHome = ownHomeRemover(header);
  const tools = report.tools.flatMap(({ name, bytes, definitionJson, flags }): SideTool[] =>
    definitionJson === null
      ? []
      : [
          {
            name,
            bytes,
            definitionJson: removeHome(definitionJson),
            flags: flags.map(({ flag, where, text }) => ({ flag, where, text: removeHome(text) })),
          },
        ],
  );
  return {
    info: { name: header.label, kind: 'recording', at: header.started_at },
    servers: [
      {
        server: header.label,
        package: header.package ?? header.label,
        ...placeOf(header),
        declaredBytes: declared?.bytes ?? null,
        toolCount: declared?.toolCount ?? 0,
        tools: declared && tools,
        instructionFlags: instructionFlagsOf(report),
        instructionsBytes: instructionsBytesOf(report),
        strayFrames: report.stray.frames,
        strayBytes: report.stray.bytes,
        // A file that was cut a moment ago cannot be told from one that is being written.
        cutShort: whyCutShort(report) ?? (report.state === 'live' ? UNSEALED : undefined),
        era: report.era ?? undefined,
        calls,
        live: report.state === 'live',
        partial: whyPartial([report], report),
        ...readers,
      },
    ],
    failures: failure ? [{ server: header.label, reason: failure.reason }] : [],
  };
}

interface BaselineSideCall extends SideCall {
  detail: CallDetail;
}

/** Each failure goes back to its place among the successes. Those without one come last. */
function callsOfBaseline({ calls, failed_calls = [] }: BaselineServer): BaselineSideCall[] {
  const successes = calls.map((call): BaselineSideCall => ({
    tool: call.tool,
    argumentsHash: call.arguments_sha256 ?? '',
    outcome: 'succeeded',
    returnedBytes: call.returned_bytes,
    payloadBytes: call.payload_bytes,
    ms: call.ms,
    detail: {
      resultBytes: call.result_bytes,
      schemaBreach: call.breaks_schema
        ? 'the baseline does not hold how'
        : call.breaks_schema === false
          ? null
          : undefined,
    },
  }));
  const made: BaselineSideCall[] = [];
  let next = 0;
  for (const { index = Infinity, ...call } of failed_calls) {
    while (made.length < index && next < successes.length) made.push(successes[next++]!);
    made.push({
      tool: call.tool,
      argumentsHash: call.arguments_sha256,
      outcome: call.outcome,
      returnedBytes: call.returned_bytes ?? 0,
      payloadBytes: call.payload_bytes,
      detail: { resultBytes: call.result_bytes, schemaBreach: null },
    });
  }
  return made.concat(successes.slice(next));
}

function serverOfBaseline(server: BaselineServer): SideServer {
  const { declared_bytes, calls, failed_calls, tools } = server;
  return {
    server: server.server,
    package: server.package,
    script: server.script,
    project: server.project,
    declaredBytes: declared_bytes || null,
    toolCount: server.tool_count,
    tools:
      tools && declared_bytes > 0
        ? tools.map(({ name, bytes, definition, definitionJson }) => ({
            name,
            bytes,
            definitionJson: definitionJson ?? JSON.stringify(definition),
            // Found afresh, so that a file written under other rules gains and loses none.
            flags: findFlags(definition).map(flagChange),
          }))
        : null,
    calls: callsOfBaseline(server),
    failuresApart: failed_calls?.some(({ index }) => index === undefined),
    detailOf: (call) => (call as BaselineSideCall).detail,
    sizesOnly: !failed_calls && !calls.some((call) => call.arguments_sha256),
    partial: server.partial,
    instructionFlags: server.instruction_flags,
    flagRules: server.flag_rules ?? 1,
    instructionsBytes: server.instructions_bytes,
    strayFrames: server.stray?.frames,
    strayBytes: server.stray?.bytes,
    cutShort: server.cut_short ?? server.partial?.find((reason) => reason !== LISTING_INCOMPLETE),
    era: server.era,
  };
}

/** Its census speaks only `initialize`. Elsewhere callwitness counts in its own way, and writes `npm:NAME`. */
function serverOfCallwitness(server: BaselineServer, { origin }: Baseline): SideServer {
  const side = serverOfBaseline(server);
  if (origin === 'census') return { ...side, era: 'legacy' };
  const bare = (name: string): string => name.replace(/^(?:npm|pypi|uvx|npx):/, '');
  return { ...side, server: bare(side.server), package: bare(side.package), counting: 'callwitness' };
}

export function sideOfBaseline(baseline: Baseline, name: string): Side {
  const kind = baseline.weighbridge_format === undefined ? 'callwitness' : 'baseline';
  return {
    info: { name, kind, at: baseline.generated_at },
    servers: baseline.servers.map((server) =>
      kind === 'callwitness' ? serverOfCallwitness(server, baseline) : serverOfBaseline(server),
    ),
    failures: baseline.failures,
  };
}
