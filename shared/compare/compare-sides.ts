import { countOf } from '../text/format';
import { compareInstructions, compareTools } from './compare-tools';
import {
  COMPARISON_SCHEMA,
  type Comparison,
  type Coverage,
  type Growth,
  type ServerComparison,
} from './comparison';
import { argumentsLabel, collapseText, differencesOf } from './differences';
import { foldPaths } from './fold-paths';
import { growthOf, wireGrowth } from './growth';
import { pairCalls } from './pair-calls';
import { pairServers } from './pair-servers';
import { pathChanges, pathSizes, type PathSizes, type TokenCounter } from './path-changes';
import { figuresOf, toolSizesOf } from './server-figures';
import type { Side, SideCall, SideServer, SideTool } from './side';
import { overallVerdict, serverVerdict } from './verdict';

const DEFAULT_PREVIEWS = 200;
/** Of a whole comparison, this many changed calls get their paths. */
const EXPLAINED_CALLS = 10;
const COLLAPSE_WARNINGS = 20;

/** Gives one paired call its `paths`. */
type Explain = (countTokens?: TokenCounter) => void;

/** `{"jsonrpc":"2.0","id":1,"result":{"tools":[]}}` */
const BARE_LISTING_BYTES = 46;
/** A carriage return, and an id of a few digits. */
const FRAMING_BYTES = 4;

const sumOf = (tools: SideTool[]): number => tools.reduce((total, { bytes }) => total + bytes, 0);

/** What a long id and the like add to a listing, where its definitions tell. */
function envelopeSurplus({ tools, declaredBytes }: SideServer): number {
  return tools ? Math.max(0, declaredBytes! - sumOf(tools) - tools.length - BARE_LISTING_BYTES) : 0;
}

/** Without definitions only whole replies compare, and each era adds fields of its own to those. */
function erasHideDeclared(a: SideServer, b: SideServer): boolean {
  return !(a.tools && b.tools) && a.era !== undefined && b.era !== undefined && a.era !== b.era;
}

export function declaredGrowth(a: SideServer, b: SideServer): Growth | null {
  if (a.declaredBytes === null || b.declaredBytes === null) return null;
  if (a.counting !== b.counting || erasHideDeclared(a, b)) return null;
  if (a.tools && b.tools) return growthOf('tools', sumOf(a.tools), sumOf(b.tools));
  // An envelope can only explain why its own side is the larger.
  const larger = a.declaredBytes > b.declaredBytes ? a : b;
  return wireGrowth(a.declaredBytes, b.declaredBytes, FRAMING_BYTES + envelopeSurplus(larger));
}

function notesOn(a: SideServer, b: SideServer): string[] {
  const lacking = (lacks: (server: SideServer) => unknown, what: string, so: string): string[] => {
    if (!lacks(a) && !lacks(b)) return [];
    const who = lacks(a) && lacks(b) ? 'Neither side holds' : `${lacks(a) ? 'A' : 'B'} holds no`;
    return [`${who} ${what}, so ${so}.`];
  };
  // An older file lacks these figures, which matters only if the other side has something to show.
  const unmatched = (figure: 'instructionsBytes' | 'strayFrames', what: string, so: string): string[] =>
    a[figure] || b[figure] ? lacking((side) => !side.sizesOnly && side[figure] === undefined, what, so) : [];
  const ofOne = (name: string, { partial, calls, live, sizesOnly }: SideServer): string[] => {
    const waiting = live ? calls.filter(({ outcome }) => outcome === 'unanswered').length : 0;
    const unknown = sizesOnly ? 0 : calls.filter(({ argumentsHash }) => !argumentsHash).length;
    const masked = calls.filter((call) => call.argumentsMasked && call.argumentsHash).length;
    return [
      !!partial?.length && `The figures of ${name} are partial. ${partial.join(' ')}`,
      waiting > 0 && `${name} is still waiting for ${countOf(waiting, 'call')}.`,
      unknown > 0 && `${countOf(unknown, 'call')} in ${name} cannot pair, for lack of an argument hash.`,
      masked > 0 &&
        `${countOf(masked, 'call')} in ${name} held a secret, and can pair only with calls recorded under the same home folder.`,
    ].filter((note) => note !== false);
  };
  return [
    ...lacking(
      (side) => side.declaredBytes === null,
      'tool listing',
      'declared sizes and definitions are not compared',
    ),
    ...lacking(
      (side) => side.declaredBytes !== null && !side.tools,
      'tool definitions',
      'descriptions, schemas and flags are not compared',
    ),
    ...lacking(
      (side) => side.sizesOnly,
      'argument hashes',
      'calls cannot be paired, and a difference in delivered size may come from the arguments alone',
    ),
    ...unmatched('instructionsBytes', 'size of the instructions', 'their growth is not checked'),
    ...unmatched('strayFrames', 'count of stray output', 'new stray output is not checked'),
    ...(a.counting === b.counting
      ? []
      : [
          'callwitness counts differently: it rewrites the JSON, and counts the tools called. Its figures are shown, and are never a change.',
        ]),
    ...(erasHideDeclared(a, b)
      ? ['A and B spoke different protocol eras, so their declared sizes are not compared.']
      : []),
    ...new Set([...(a.notes ?? []), ...(b.notes ?? [])]),
    ...ofOne('A', a),
    ...ofOne('B', b),
  ];
}

const holdsPaths = (server: SideServer, call: SideCall): boolean =>
  Boolean(server.detailOf?.(call).paths ?? server.replyOf?.(call));

function pathsOf(server: SideServer, call: SideCall, countTokens?: TokenCounter): PathSizes | undefined {
  const held = server.detailOf?.(call).paths;
  const reply = !held && server.replyOf?.(call);
  return reply ? pathSizes(reply, countTokens) : held;
}

function compareServers(
  a: SideServer,
  b: SideServer,
  previews: number,
  explain: Explain[],
): ServerComparison {
  const { calls, coverage, shown } = pairCalls(a, b, previews);
  for (const [call, worst] of shown) {
    if (!call.growth?.bytes || explain.length === EXPLAINED_CALLS) continue;
    if (!holdsPaths(a, worst.a) || !holdsPaths(b, worst.b)) continue;
    explain.push((countTokens) => {
      const [before, after] = [pathsOf(a, worst.a, countTokens), pathsOf(b, worst.b, countTokens)];
      // The paths that a file holds are folded, and a reply's must be named alike.
      const [heldA, heldB] = [a.detailOf?.(worst.a).paths, b.detailOf?.(worst.b).paths];
      if (before && after)
        call.paths = pathChanges(
          heldB && !heldA ? foldPaths(before) : before,
          heldA && !heldB ? foldPaths(after) : after,
        );
    });
  }
  const parts = {
    coverage,
    declared: declaredGrowth(a, b),
    tools: a.tools && b.tools && compareTools(a.tools, b.tools),
    instructions: compareInstructions(a, b),
    instructions_size:
      a.instructionsBytes === undefined || b.instructionsBytes === undefined
        ? undefined
        : growthOf('text', a.instructionsBytes, b.instructionsBytes),
    stray_frames:
      a.strayFrames === undefined || b.strayFrames === undefined
        ? undefined
        : { a: a.strayFrames, b: b.strayFrames },
    calls,
  };
  const findings = differencesOf(parts);
  return {
    verdict: serverVerdict({ ...parts, findings }),
    a: figuresOf(a),
    b: figuresOf(b),
    findings,
    ...parts,
    tool_sizes: toolSizesOf(a, b),
    notes: notesOn(a, b),
  };
}

function warningsOn(a: Side, b: Side, servers: ServerComparison[]): string[] {
  const failed = (name: string, { failures = [] }: Side): string[] =>
    failures.map(({ server, reason }) => `"${server}" failed in ${name}. ${reason}`);
  const warnings = [...failed('A', a), ...failed('B', b)];
  if (servers.length === 0)
    warnings.push('No servers pair: none has the same label or package on both sides.');
  else if (!servers.some(({ calls }) => calls?.paired.length))
    warnings.push(
      'No calls pair, so growth in results cannot be seen. A pair needs the same tool and arguments on both sides.',
    );
  const collapses = servers.flatMap(({ calls }) => calls?.paired.filter((call) => call.collapsed) ?? []);
  for (const call of collapses.slice(0, COLLAPSE_WARNINGS))
    warnings.push(`${call.tool} ${argumentsLabel(call)} ${collapseText(call.collapsed!)}.`);
  if (collapses.length > COLLAPSE_WARNINGS)
    warnings.push(`${countOf(collapses.length - COLLAPSE_WARNINGS, 'more result')} collapsed.`);
  return warnings;
}

function overallCoverage(a: Side, b: Side, servers: ServerComparison[]): Coverage {
  const sum = (of: (coverage: Coverage) => number): number =>
    servers.reduce((total, { coverage }) => total + of(coverage), 0);
  const callsIn = (side: Side): number => side.servers.reduce((total, { calls }) => total + calls.length, 0);
  const [calls_a, calls_b] = [callsIn(a), callsIn(b)];
  const compared = sum((own) => own.compared);
  const total = calls_a + calls_b - sum((own) => own.calls_a + own.calls_b - own.total);
  const complete =
    servers.length > 0 && compared === total && servers.every(({ coverage }) => coverage.complete);
  return { compared, by_size_alone: sum((own) => own.by_size_alone), total, calls_a, calls_b, complete };
}

function compare(a: Side, b: Side, previews: number, explain: Explain[]): Comparison {
  const pairs = pairServers(a, b);
  const partners = new Set(pairs.values());
  const servers = [...pairs]
    .map(([inA, inB]) => compareServers(inA, inB, previews, explain))
    .sort((x, y) => Number(y.findings.length > 0) - Number(x.findings.length > 0));
  const only_a = a.servers.filter((server) => !pairs.has(server)).map(({ server }) => server);
  const only_b = b.servers.filter((server) => !partners.has(server)).map(({ server }) => server);
  const coverage = overallCoverage(a, b, servers);
  return {
    schema: COMPARISON_SCHEMA,
    verdict: overallVerdict(servers, only_a.length + only_b.length, coverage),
    coverage,
    a: a.info,
    b: b.info,
    servers,
    only_a,
    only_b,
    warnings: warningsOn(a, b, servers),
  };
}

/** What changed from A to B. The first `previews` calls of each list get their `arguments_preview`. */
export function compareSides(
  a: Side,
  b: Side,
  previews = DEFAULT_PREVIEWS,
  countTokens?: TokenCounter,
): Comparison {
  const explain: Explain[] = [];
  const comparison = compare(a, b, previews, explain);
  for (const addPaths of explain) addPaths(countTokens);
  return comparison;
}

/** The same, but the tokenizer is loaded only if a changed call has paths to count. */
export async function compareSidesWithTokens(
  a: Side,
  b: Side,
  loadCounter: () => Promise<TokenCounter>,
  previews = DEFAULT_PREVIEWS,
): Promise<Comparison> {
  const explain: Explain[] = [];
  const comparison = compare(a, b, previews, explain);
  for (const addPaths of explain) addPaths(await loadCounter());
  return comparison;
}
