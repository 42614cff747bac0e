import { FLAG_RULES } from '../flags/flag';
import { canonicalJson } from '../json/reformat';
import type { Call, CallDetail, SessionReport, ToolReport } from '../measure/report';
import type { ToolDefinition } from '../protocol/tool';
import { assembleBaseline, compareText } from './assemble-baseline';
import type {
  Baseline,
  BaselineCall,
  BaselineFailure,
  BaselineTool,
  FailedCall,
  ServerMeasurement,
} from './baseline';
import { groupByServer } from './group-sessions';
import { instructionFlagsOf, instructionsBytesOf, whyCutShort, whyPartial } from './session-facts';
import { ownHomeRemover, shareableReason, withoutHomeFolders } from './shareable';

export { serialiseBaseline } from './assemble-baseline';

export interface MeasuredSession {
  report: SessionReport;
  calls: readonly Call[];
  /** One for each call. */
  details?: CallDetail[];
}

function baselineTool(tool: ToolReport, removeHome: (text: string) => string): BaselineTool[] {
  if (!tool.definition || tool.definitionJson === null) return [];
  const json = removeHome(tool.definitionJson);
  const parsedJson = removeHome(JSON.stringify(tool.definition));
  return [
    {
      name: tool.name,
      bytes: tool.bytes,
      definition: JSON.parse(parsedJson) as ToolDefinition,
      ...(json !== parsedJson &&
        canonicalJson(json) !== canonicalJson(parsedJson) && { definitionJson: json }),
      flags: tool.flags.map(({ flag, where, text }) => ({ flag, where, text: removeHome(text) })),
      census_flags: tool.censusFlags,
      auto_call: tool.autoCall,
    },
  ];
}

function splitCalls(sessions: MeasuredSession[]): { calls: BaselineCall[]; failed_calls: FailedCall[] } {
  const calls: BaselineCall[] = [];
  const failed: FailedCall[] = [];
  for (const { calls: made, details } of sessions) {
    for (const [nth, call] of made.entries()) {
      const { tool, outcome, argumentsHash } = call;
      // Neither a content hash nor a breach's words: both come from the result's own text.
      const { resultBytes, schemaBreach } = details?.[nth] ?? {};
      const received = resultBytes !== undefined && { result_bytes: resultBytes };
      if (outcome === 'succeeded') {
        calls.push({
          tool,
          arguments_bytes: call.argumentsBytes,
          returned_bytes: call.returnedBytes,
          ms: Math.round(call.ms ?? 0),
          payload_bytes: call.payloadBytes,
          ...received,
          ...(schemaBreach !== undefined && { breaks_schema: schemaBreach !== null }),
          arguments_sha256: argumentsHash,
        });
      } else {
        failed.push({
          tool,
          arguments_sha256: argumentsHash,
          outcome,
          index: calls.length + failed.length,
          ...(call.resultRow !== null && {
            returned_bytes: call.returnedBytes,
            payload_bytes: call.payloadBytes,
          }),
          ...received,
        });
      }
    }
  }
  return { calls, failed_calls: failed };
}

/** Oldest session first. */
function measure(server: string, sessions: MeasuredSession[]): ServerMeasurement {
  const reports = sessions.map(({ report }) => report);
  const listing = reports.findLast(({ declared }) => declared);
  const standing = listing ?? reports.at(-1)!;
  const removeHome = listing && ownHomeRemover(listing.header);
  return {
    server,
    package: withoutHomeFolders(reports.findLast(({ header }) => header.package)?.header.package ?? server),
    declared_bytes: listing?.declared?.bytes ?? 0,
    tool_count: listing?.declared?.toolCount ?? 0,
    ...splitCalls(sessions),
    partial: whyPartial(reports, listing),
    tools: listing?.tools.flatMap((tool) => baselineTool(tool, removeHome!)) ?? [],
    instruction_flags: instructionFlagsOf(standing),
    flag_rules: FLAG_RULES,
    instructions_bytes: instructionsBytesOf(standing),
    stray: standing.stray,
    cut_short: reports.map(whyCutShort).findLast(Boolean),
    era: standing.era ?? undefined,
  };
}

/** By their tools alone, since ids and cache hints change a listing's size. */
function listingsDiffer(sessions: MeasuredSession[]): boolean {
  const catalogues = sessions
    .filter(({ report }) => report.declared)
    .map(({ report }) =>
      report.tools
        .flatMap((tool) => tool.definitionJson ?? [])
        .sort()
        .join(),
    );
  return catalogues.some((catalogue) => catalogue !== catalogues[0]);
}

/** One entry for each server. Its sessions' calls add up, and the newest listing stands. */
export function buildBaseline(
  sessions: MeasuredSession[],
  generatedAt: Date,
): { baseline: Baseline; warnings: string[] } {
  const oldestFirst = sessions.toSorted((a, b) =>
    compareText(a.report.header.started_at, b.report.header.started_at),
  );
  const measurements: ServerMeasurement[] = [];
  const failures: BaselineFailure[] = [];
  const warnings: string[] = [];
  for (const { name: label, place, sessions: group } of groupByServer(oldestFirst)) {
    if (!group.some(({ report, calls }) => report.declared !== null || calls.length > 0)) {
      const { report } = group.findLast((session) => session.report.failure) ?? group[0]!;
      failures.push({ server: label, reason: shareableReason(report) });
      continue;
    }
    const measurement = { ...measure(label, group), ...place };
    measurements.push(measurement);
    if (listingsDiffer(group))
      warnings.push(`The sessions of "${label}" list different tools. The newest listing stands.`);
    if (measurement.partial?.length)
      warnings.push(`The figures of "${label}" are partial. ${measurement.partial.join(' ')}`);
  }
  return { baseline: assembleBaseline(measurements, { origin: 'local', generatedAt, failures }), warnings };
}
