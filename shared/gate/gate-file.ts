import type { PathSizes } from '../compare/path-changes';
import type { Fates } from '../compare/side';
import { escapeInvisible } from '../json/escape-invisible';
import { canonicalJson, indentJson } from '../json/reformat';
import type { CallOutcome } from '../measure/report';
import type { PlannedCall } from '../safety/probe-plan';

/** See docs/gate.md. */
export const GATE_FORMAT = 2;

/** What is absent is not known. Format 1 has only the outcome, and the first two sizes of a success. */
export interface GateFigures {
  outcome: CallOutcome;
  returned_bytes?: number;
  payload_bytes?: number;
  result_bytes?: number;
  breaks_schema?: boolean;
  fates?: Fates;
  paths?: PathSizes;
}

/** Each as its author spelled it, such as `"20k"`, so that an update leaves it alone. */
interface GateLimits {
  max_growth?: number | string;
  max_result?: number | string;
  max_declared?: number | string;
}

/** Its arguments hold `${ROOT}`. A call that was added by hand has no figures yet. */
export interface GateCall extends PlannedCall {
  /** They hold for its repeats too. */
  limits?: Omit<GateLimits, 'max_declared'>;
  figures?: GateFigures;
}

interface GateTool {
  name: string;
  bytes: number;
  definitionJson: string;
}

export interface Gate {
  limits?: GateLimits;
  declaredBytes: number;
  /** Lines on stdout that are not JSON-RPC. Format 1 does not hold them. */
  strayLines?: number;
  /** The server's, if it gave any. */
  instructions?: string;
  calls: GateCall[];
  tools: GateTool[];
}

/** A call and a remark on it. */
export interface CallNote {
  tool: string;
  reason: string;
}

/** What the person who writes a gate file should know about it. */
export interface GateNotes {
  leftOut: CallNote[];
  mayChangeData: CallNote[];
  doubtful: CallNote[];
}

export const NOTE_TITLES: Record<keyof GateNotes, string> = {
  leftOut: 'Left out',
  mayChangeData: 'May change data on every run',
  doubtful: 'Worth a look',
};

/** The same for a call's repeats, however their arguments are spelled. */
export function callKey({ tool, argumentsJson }: PlannedCall): string {
  return `${canonicalJson(argumentsJson)} ${tool}`;
}

/** From JSON texts. Those that are undefined are left out. */
function objectOf(fields: Record<string, string | undefined>): string {
  const members = Object.entries(fields).filter(([, json]) => json !== undefined);
  return `{${members.map(([key, json]) => `"${key}":${json}`).join()}}`;
}

function asJson(fields: object): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, JSON.stringify(value)]));
}

function figuresJson({ paths, ...figures }: GateFigures): Record<string, string | undefined> {
  const column = (unit: 'bytes' | 'tokens'): object | undefined =>
    paths && Object.fromEntries(paths.map((size) => [size.path, size[unit] ?? undefined]));
  return asJson({ ...figures, path_bytes: column('bytes'), path_tokens: column('tokens') });
}

/** One value on each line. Arguments and definitions go in as text, so that their numbers keep their digits. */
export function serialiseGate({
  limits,
  declaredBytes,
  strayLines,
  instructions,
  calls,
  tools,
}: Gate): string {
  const callsJson = calls.map((call) =>
    objectOf({
      tool: JSON.stringify(call.tool),
      arguments: call.argumentsJson,
      ...asJson({ max_growth: call.limits?.max_growth, max_result: call.limits?.max_result }),
      ...(call.figures && figuresJson(call.figures)),
    }),
  );
  const toolsJson = tools.map(({ name, bytes, definitionJson }) =>
    objectOf({ ...asJson({ name, bytes }), definition: definitionJson }),
  );
  const json = objectOf({
    ...asJson({
      weighbridge_gate: GATE_FORMAT,
      max_growth: limits?.max_growth,
      max_result: limits?.max_result,
      max_declared: limits?.max_declared,
      declared_bytes: declaredBytes,
      stray_lines: strayLines,
      instructions: instructions || undefined,
    }),
    calls: `[${callsJson.join()}]`,
    tools: `[${toolsJson.join()}]`,
  });
  return `${escapeInvisible(indentJson(json))}\n`;
}

export interface ExportedGate {
  fileName: string;
  /** The line that runs it, in its own folder. */
  command: string;
  /** Options for that line whose values no recording holds. */
  needs: string[];
  calls: number;
  tools: number;
  notes: GateNotes;
}
