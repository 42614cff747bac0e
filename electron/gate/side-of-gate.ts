import { createHash } from 'node:crypto';
import { whyCutShort } from '../../shared/baseline/session-facts';
import type { SideInfo } from '../../shared/compare/comparison';
import { parseSize, type Limits, type Size } from '../../shared/compare/limits';
import {
  flagChange,
  type CallDetail,
  type Side,
  type SideCall,
  type SideServer,
} from '../../shared/compare/side';
import { findInstructionFlags } from '../../shared/flags/find-flags';
import type { Gate, GateCall, GateFigures } from '../../shared/gate/gate-file';
import type { RootFolder } from '../../shared/gate/root-folder';
import { utf8 } from '../../shared/json/outline';
import { canonicalJson } from '../../shared/json/reformat';
import type { Call } from '../../shared/measure/report';
import { ToolReports } from '../../shared/measure/tool-reports';
import type { ToolDefinition } from '../../shared/protocol/tool';
import { holdsSecret, maskText } from '../../shared/secrets';
import { keyedHash } from '../files/keyed-hash';
import type { OpenSession } from '../sessions/open-session';
import { CallScale, measureListing } from './measure-gate';

export const DEFAULT_GROWTH_PERCENT = 10;

interface GateSideCall extends SideCall {
  /** Its place among the file's calls. */
  index: number;
}

function hashOf(argumentsJson: string): string {
  const plainHash = createHash('sha256').update(canonicalJson(argumentsJson)).digest('hex');
  // A call that was added by hand may hold a secret, and the comparison goes to a CI log.
  return holdsSecret(argumentsJson) ? keyedHash(plainHash) : plainHash;
}

/** Calls pair by their arguments as the file has them. Flags are found afresh, so that a new rule raises none. */
export function sideOfGate(gate: Gate, info: SideInfo, label: string): Side {
  const listing = new Map(
    gate.tools.map(({ name, bytes, definitionJson: json }) => [
      name,
      { bytes, json, definition: JSON.parse(json) as ToolDefinition },
    ]),
  );
  const tools = new ToolReports().build(listing, new Map()).map(({ name, bytes, definitionJson, flags }) => ({
    name,
    bytes,
    definitionJson: definitionJson!,
    flags: flags.map(flagChange),
  }));
  const calls = gate.calls.flatMap(({ tool, argumentsJson, figures }, index): GateSideCall[] => {
    if (!figures) return [];
    const { outcome, returned_bytes: returnedBytes = 0, payload_bytes: payloadBytes } = figures;
    return [{ tool, argumentsHash: hashOf(argumentsJson), outcome, returnedBytes, payloadBytes, index }];
  });
  const indexOf = (call: SideCall): number => (call as GateSideCall).index;
  const listed = gate.declaredBytes > 0;
  const server: SideServer = {
    server: label,
    package: label,
    declaredBytes: gate.declaredBytes || null,
    toolCount: tools.length,
    tools: listed ? tools : null,
    instructionFlags: listed ? findInstructionFlags(gate.instructions ?? '').map(flagChange) : undefined,
    instructionsBytes: listed ? utf8(gate.instructions ?? '').length : undefined,
    strayFrames: gate.strayLines,
    calls,
    argumentsOf: (call) => maskText(gate.calls[indexOf(call)]!.argumentsJson),
    detailOf: (call) => detailOf(gate.calls[indexOf(call)]!.figures!),
  };
  return { info, servers: [server] };
}

function detailOf({ result_bytes, breaks_schema, fates, paths }: GateFigures): CallDetail {
  const schemaBreach = breaks_schema ? 'the gate file does not hold how' : null;
  return {
    resultBytes: result_bytes,
    schemaBreach: breaks_schema === undefined ? undefined : schemaBreach,
    fates,
    paths,
  };
}

/** A run of a file's calls, measured as the file was. `gate` has no figures for a call that was not made. */
export async function measureSession(
  session: OpenSession,
  root: RootFolder,
  calls: GateCall[],
): Promise<{ gate: Gate; side: Side }> {
  const report = session.report();
  const made = session.calls();
  const scale = await CallScale.of(session, root, { withPaths: false });
  const gate: Gate = {
    ...measureListing(report, root),
    calls: calls.map((call, index) => ({ ...call, figures: made[index] && scale.figuresOf(made[index]) })),
  };
  const { label, started_at: at } = report.header;
  const { info, servers } = sideOfGate(gate, { name: label, kind: 'recording', at }, label);
  const held = servers[0]!;
  const madeAs = (call: SideCall): Call => made[(call as GateSideCall).index]!;
  const server: SideServer = {
    ...held,
    cutShort: whyCutShort(report),
    detailOf: (call) => ({
      ...held.detailOf!(call),
      schemaBreach: scale.detailOf(madeAs(call)).schemaBreach,
    }),
    replyOf: (call) => scale.replyOf(madeAs(call)),
    model: {
      resultOf: (call, host) => scale.model.result(madeAs(call), host),
      definitionsOf: (host) => scale.model.listing(host)?.loaded ?? null,
    },
  };
  return { gate, side: { info, servers: [server] } };
}

/** A flag overrides the file's top-level value, and a call's own limit overrides both. */
export function limitsOfGate({ limits, calls }: Gate, flags: Limits): Limits {
  const percentOf = (limit?: number | string): number | undefined =>
    limit === undefined ? undefined : parseFloat(String(limit));
  const sizeOf = (limit?: number | string): Size | undefined =>
    limit === undefined ? undefined : parseSize(String(limit), 'A ceiling');
  return {
    maxGrowthPercent: flags.maxGrowthPercent ?? percentOf(limits?.max_growth) ?? DEFAULT_GROWTH_PERCENT,
    maxResult: flags.maxResult ?? sizeOf(limits?.max_result),
    maxDeclared: flags.maxDeclared ?? sizeOf(limits?.max_declared),
    failOn: [...flags.failOn, 'errors'],
    hosts: flags.hosts,
    calls: calls.map((call) => ({
      tool: call.tool,
      argumentsHash: hashOf(call.argumentsJson),
      maxGrowthPercent: percentOf(call.limits?.max_growth),
      maxResult: sizeOf(call.limits?.max_result),
    })),
  };
}
