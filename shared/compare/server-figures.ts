import { roundedRatio, spreadOf } from '../measure/spread';
import { noOutcomes } from '../measure/tally';
import type { ServerFigures, ToolSizes } from './comparison';
import type { SideCall, SideServer } from './side';

const successesOf = ({ calls }: SideServer): SideCall[] =>
  calls.filter(({ outcome }) => outcome === 'succeeded');

export function figuresOf(server: SideServer): ServerFigures {
  const { declaredBytes, calls, tools } = server;
  const delivered = spreadOf(successesOf(server).map((call) => call.returnedBytes));
  const outcomes = { ...noOutcomes(), attempted: calls.length };
  for (const { outcome } of calls) outcomes[outcome]++;
  return {
    server: server.server,
    package: server.package,
    declared_bytes: declaredBytes,
    tool_count: server.toolCount,
    delivered,
    ratio:
      declaredBytes && delivered.n > 0
        ? { p50: roundedRatio(delivered.p50, declaredBytes), max: roundedRatio(delivered.max, declaredBytes) }
        : null,
    flagged_tools: tools && tools.filter(({ flags }) => flags.length > 0).length,
    outcomes: server.sizesOnly ? null : outcomes,
  };
}

function sizesOf(calls: SideCall[]): ToolSizes['a'] {
  return {
    delivered: spreadOf(calls.map((call) => call.returnedBytes)),
    ms: spreadOf(calls.map((call) => call.ms).filter((ms) => typeof ms === 'number')),
  };
}

/** The tool with the largest result first. */
export function toolSizesOf(a: SideServer, b: SideServer): ToolSizes[] {
  const byTool = new Map<string, [SideCall[], SideCall[]]>();
  [a, b].forEach((server, side) => {
    for (const call of successesOf(server)) {
      if (!byTool.has(call.tool)) byTool.set(call.tool, [[], []]);
      byTool.get(call.tool)![side]!.push(call);
    }
  });
  const largest = (sizes: ToolSizes): number => Math.max(sizes.a.delivered.max, sizes.b.delivered.max);
  return [...byTool]
    .map(([tool, [inA, inB]]) => ({ tool, a: sizesOf(inA), b: sizesOf(inB) }))
    .sort((x, y) => largest(y) - largest(x));
}
