import type { SessionAtModel } from '../sessions/session-at-model';
import type { SessionTokens } from '../sessions/tokens/session-tokens';
import { listingAnatomy } from '../../shared/anatomy/listing-anatomy';
import type { SessionFindings } from '../../shared/findings/session-findings';
import type { Call, SessionReport, SessionSummary, ToolReport } from '../../shared/measure/report';
import { roundedRatio } from '../../shared/measure/spread';
import type { HttpExchange } from '../../shared/measure/exchanges';
import type { Row } from '../../shared/measure/views';
import type { JsonObject } from '../../shared/protocol/tool';
import { standingOf } from '../../shared/standing/standing';
import { TOKEN_ENCODING } from '../../shared/tokens/estimate';
import { findingsJson, listingAnatomyJson } from './findings-json';
import { hostJson, resultJson } from './report-model';

// These names are public and permanent. Each is spelt out, so that renaming a field inside cannot change them.

export function summaryJson(summary: SessionSummary): JsonObject {
  return {
    id: summary.id,
    label: summary.label,
    package: summary.package,
    path: summary.path,
    started_at: summary.startedAt,
    state: summary.state,
    origin: summary.origin,
    client: summary.clientName,
    declared_bytes: summary.declaredBytes ?? 0,
    tool_count: summary.toolCount,
    returned_bytes: summary.delivered,
    frames: summary.frames,
    file_bytes: summary.fileBytes,
    failure: summary.failure,
  };
}

/** `chosen` is the one of the `weighed` hosts that each call's `model` is for. */
export function reportJson(
  report: SessionReport,
  calls: Call[],
  found: SessionFindings,
  { weighed, chosen }: { weighed: SessionAtModel[]; chosen?: SessionAtModel },
): JsonObject {
  const { header, declared, ratio, exit, failure } = report;
  const anatomy = listingAnatomy(report);
  return {
    id: header.id,
    label: header.label,
    package: header.package ?? null,
    started_at: header.started_at,
    state: report.state,
    origin: header.origin,
    duration_ms: report.durationMs,
    era: report.era,
    client: report.client,
    server: report.server,
    declared_bytes: declared?.bytes ?? 0,
    tool_count: declared?.toolCount ?? 0,
    listing: declared && {
      pages: declared.pages,
      partial: declared.partial,
      count: declared.listings,
      traffic_bytes: declared.trafficBytes,
    },
    listing_anatomy: anatomy && listingAnatomyJson(anatomy),
    instructions_bytes: report.instructionsBytes,
    instruction_flags: report.instructionFlags.map(({ flag, where, text }) => ({ flag, where, text })),
    returned_bytes: report.delivered,
    returned_bytes_total: report.deliveredBytes,
    returned_over_declared: ratio &&
      declared && {
        p50: roundedRatio(report.delivered.p50, declared.bytes),
        max: roundedRatio(report.delivered.max, declared.bytes),
      },
    standing: standingOf(report),
    outcomes: report.outcomes,
    tools: report.tools.map(toolJson),
    calls: calls.map((call, index) => ({
      ...callJson(call),
      model: resultJson(chosen?.calls[index]?.result),
      ...(weighed.length > 1 && {
        models: Object.fromEntries(
          weighed.map((each) => [each.host.id, resultJson(each.calls[index]?.result)]),
        ),
      }),
    })),
    host: chosen?.host.id ?? null,
    at_model: weighed.map((session) => hostJson(report, session)),
    ...findingsJson(found),
    frames: report.frames,
    wire_bytes: report.wireBytes,
    stray: report.stray,
    stderr_bytes: report.stderrBytes,
    unstored: report.unstored,
    unrecorded_bytes: report.unrecordedBytes,
    exit: exit && {
      code: exit.code,
      signal: exit.signal,
      error: exit.error ?? null,
      stopped: exit.stopped ?? false,
    },
    failure: failure && { reason: failure.reason, hint: failure.hint, stderr: failure.stderrTail },
    warnings: report.warnings,
  };
}

function toolJson(tool: ToolReport): JsonObject {
  return {
    name: tool.name,
    listed: tool.definition !== null,
    bytes: tool.bytes,
    flags: tool.flags.map(({ flag, where, text }) => ({ flag, where, text })),
    census_flags: tool.censusFlags,
    auto_call: tool.autoCall,
    returned_bytes: tool.delivered,
    ms: tool.ms,
    outcomes: tool.outcomes,
  };
}

function callJson(call: Call): JsonObject {
  return {
    tool: call.tool,
    outcome: call.outcome,
    arguments_bytes: call.argumentsBytes,
    arguments_sha256: call.argumentsHash,
    returned_bytes: call.returnedBytes,
    payload_bytes: call.payloadBytes,
    ms: call.ms,
  };
}

export function rowJson(row: Row, declaredBytes: number): JsonObject {
  return {
    row: row.row,
    seq: row.seq,
    t: row.t,
    from: row.from,
    kind: row.kind,
    id: row.id,
    method: row.method,
    tool: row.tool,
    bytes: row.bytes,
    ms: row.ms,
    pair_row: row.pairRow,
    ratio: row.ratio === null ? null : roundedRatio(row.bytes, declaredBytes),
    tags: row.tags,
  };
}

export function exchangeJson(exchange: HttpExchange | null): object | null {
  return (
    exchange && {
      exchange: exchange.number,
      method: exchange.method,
      path: exchange.path,
      status: exchange.status,
      stand_in: exchange.standIn,
      failed: exchange.failed,
      head_ms: exchange.headMs,
      end_ms: exchange.endMs,
      aborted_by: exchange.abortedBy,
      request: exchange.request,
      response: exchange.response,
    }
  );
}

export function tokensJson({ declared, largest }: SessionTokens): object {
  return {
    encoding: TOKEN_ENCODING,
    declared,
    largest_result: largest && {
      tokens: largest.tokens,
      sampled: largest.sampled,
      media_left_out: largest.hasMedia,
      host: largest.host?.id ?? null,
    },
  };
}
