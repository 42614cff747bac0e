import { escapeInvisible } from '../json/escape-invisible';
import { indentJson } from '../json/reformat';
import { roundedRatio, spreadOf, spreadOfSorted } from '../measure/spread';
import { noOutcomes } from '../measure/tally';
import { countOf } from '../text/format';
import { GENERATED_BY } from '../version';
import {
  BASELINE_FORMAT,
  BASELINE_SCHEMA,
  type Baseline,
  type BaselineFailure,
  type BaselineServer,
  type ServerMeasurement,
} from './baseline';

/** By code unit, so that no locale changes a committed file. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function summarise(measurement: ServerMeasurement): BaselineServer {
  const { declared_bytes, calls, failed_calls, partial, tools, instruction_flags } = measurement;
  const { cut_short, era, instructions_bytes, stray, flag_rules } = measurement;
  const returned = spreadOf(calls.map((call) => call.returned_bytes));
  const outcomes = {
    ...noOutcomes(),
    attempted: calls.length + (failed_calls?.length ?? 0),
    succeeded: calls.length,
  };
  for (const { outcome } of failed_calls ?? []) outcomes[outcome]++;
  return {
    server: measurement.server,
    package: measurement.package,
    ...(measurement.script && { script: measurement.script }),
    ...(measurement.project && { project: measurement.project }),
    ...(partial?.length ? { partial } : {}),
    ...(cut_short && { cut_short }),
    ...(era && { era }),
    declared_bytes,
    ...(instructions_bytes !== undefined && { instructions_bytes }),
    ...(stray && { stray }),
    tool_count: measurement.tool_count,
    returned_bytes: returned,
    argument_bytes: spreadOf(calls.map((call) => call.arguments_bytes)),
    ...(declared_bytes > 0 &&
      returned.n > 0 && {
        returned_over_declared: {
          p50: roundedRatio(returned.p50, declared_bytes),
          max: roundedRatio(returned.max, declared_bytes),
        },
      }),
    ...(failed_calls && { outcomes }),
    calls,
    ...(failed_calls && { failed_calls }),
    ...(tools && { tools }),
    ...(instruction_flags && { instruction_flags, flag_rules }),
  };
}

function caveatOf(servers: BaselineServer[], calls: number): string {
  const partial = servers.filter((server) => server.partial).length;
  return [
    `These figures rest on ${countOf(calls, 'successful call')} and ${countOf(servers.length, 'server')}.`,
    'Delivered size depends on the arguments, so a maximum is only the largest seen, and a large reply may well be a correct one.',
    'Sizes are bytes on the wire; a host may defer or truncate what its model reads.',
    ...(partial > 0
      ? [`The figures of ${countOf(partial, 'server')} are partial, and so are the overall ones.`]
      : []),
  ].join(' ');
}

/** Computes every spread, ratio and count of a baseline from its servers' calls. */
export function assembleBaseline(
  measurements: ServerMeasurement[],
  {
    origin,
    generatedAt,
    failures,
  }: { origin: Baseline['origin']; generatedAt: Date; failures: BaselineFailure[] },
): Baseline {
  const servers = measurements
    .map(summarise)
    .sort((a, b) => compareText(a.package, b.package) || compareText(a.server, b.server));
  const calls = servers.flatMap((server) => server.calls);
  const returned = calls.map((call) => call.returned_bytes).sort((a, b) => a - b);
  return {
    schema: BASELINE_SCHEMA,
    weighbridge_format: BASELINE_FORMAT,
    origin,
    generated_at: generatedAt.toISOString().replace(/\.\d+Z$/, 'Z'),
    generated_by: GENERATED_BY,
    caveat: caveatOf(servers, calls.length),
    sample: {
      servers_attempted: servers.length + failures.length,
      servers_started: servers.length,
      servers_called: servers.filter((server) => server.calls.length > 0).length,
      tools_declared: servers.reduce((sum, server) => sum + server.tool_count, 0),
      calls: calls.length,
    },
    failures: failures.toSorted((a, b) => compareText(a.server, b.server)),
    returned_bytes_all: returned,
    overall: {
      returned_bytes: spreadOfSorted(returned),
      argument_bytes: spreadOf(calls.map((call) => call.arguments_bytes)),
      declared_bytes: spreadOf(servers.map((server) => server.declared_bytes).filter((bytes) => bytes > 0)),
    },
    servers,
  };
}

/** A tool's keys lie in `servers[].tools[]`, five levels down. */
const TOOL_INDENT = '  '.repeat(5);

/** Indented JSON with a final line feed. Numbers in definitions keep their digits. */
export function serialiseBaseline(baseline: Baseline): string {
  const exact: string[] = [];
  const servers = baseline.servers.map((server) => ({
    ...server,
    tools: server.tools?.map(({ definitionJson, ...tool }) =>
      definitionJson === undefined ? tool : { ...tool, definition: exact.push(definitionJson) - 1 },
    ),
  }));
  // Only a tool's own key stands at this depth, and a real definition is never a number.
  const placeholder = new RegExp(`(\\n${TOOL_INDENT}"definition": )(\\d+)`, 'g');
  const json = JSON.stringify({ ...baseline, servers }, null, 2).replace(
    placeholder,
    (_match, key: string, index: string) =>
      key + indentJson(exact[Number(index)]!).replaceAll('\n', `\n${TOOL_INDENT}`),
  );
  return `${escapeInvisible(json)}\n`;
}
