import { groupBy } from '../collections';
import { minifyJson } from '../json/reformat';
import { spreadOf } from '../measure/spread';
import { clip } from '../text/format';
import type { CallFigures, Coverage, PairedCall, ServerComparison, UnpairedCall } from './comparison';
import { growthOf, isWorseGrowth } from './growth';
import {
  hasCollapsed,
  inPairingOrder,
  isAnswered,
  weighPairs,
  worseOf,
  type RepeatPair,
} from './pair-repeats';
import type { SideCall, SideServer } from './side';

/** The repeats of each call, by tool and then by hash. */
type Groups = Map<string, Map<string, SideCall[]>>;

const PREVIEW_CHARACTERS = 200;
const ORDER: Record<PairedCall['change'], number> = {
  'now-fails': 0,
  grew: 1,
  shrank: 2,
  'now-succeeds': 3,
  'both-fail': 4,
  same: 5,
};

interface Pairing {
  calls: ServerComparison['calls'];
  coverage: Coverage;
  /** The worst pair of each of the first paired calls. */
  shown: [PairedCall, RepeatPair][];
}

function group({ calls }: SideServer): Groups {
  const byTool = [...groupBy(calls, ({ tool }) => tool)];
  return new Map(byTool.map(([tool, made]) => [tool, groupBy(made, (call) => call.argumentsHash)]));
}

const isWaiting = ({ live }: SideServer, { outcome }: SideCall): boolean =>
  live === true && outcome === 'unanswered';

/** `call` stands for its repeats. */
function figuresOf(call: SideCall, repeats: SideCall[]): CallFigures {
  const succeeded = call.outcome === 'succeeded';
  return {
    outcome: call.outcome,
    n: repeats.length,
    failed: repeats.reduce((count, { outcome }) => count + Number(outcome !== 'succeeded'), 0),
    returned_bytes: succeeded ? call.returnedBytes : null,
    ms: succeeded ? (call.ms ?? null) : null,
    request_row: call.requestRow,
    result_row: call.resultRow ?? undefined,
  };
}

function typicalFigures(repeats: SideCall[]): CallFigures {
  const successes = repeats.filter(({ outcome }) => outcome === 'succeeded');
  if (successes.length < 2) return figuresOf(successes[0] ?? repeats.at(-1)!, repeats);
  const bytes = spreadOf(successes.map((call) => call.returnedBytes)).p50;
  const times = successes.map((call) => call.ms).filter((ms) => typeof ms === 'number');
  const typical = successes.find((call) => call.returnedBytes === bytes)!;
  return { ...figuresOf(typical, repeats), ms: times.length > 0 ? spreadOf(times).p50 : null };
}

interface Repeats {
  inA: SideCall[];
  inB: SideCall[];
  pairs: RepeatPair[];
}

function decide({ inA, inB, pairs }: Repeats): [PairedCall, RepeatPair] {
  const worst = pairs.reduce(worseOf);
  const fails = worst.change === 'now-fails';
  const call: PairedCall = {
    tool: worst.a.tool,
    arguments_sha256: worst.a.argumentsHash,
    change: worst.change,
    growth: fails || (worst.change === 'both-fail' && !worst.growth?.bytes) ? null : worst.growth,
    a: figuresOf(worst.a, inA),
    b: figuresOf(worst.b, inB),
    pairs: pairs.length,
    repeat: worst.repeat,
    total: { a: 0, b: 0 },
    failed_pairs: { a: 0, b: 0 },
  };
  for (const pair of pairs) {
    const { a, b, growth } = pair;
    if (a.outcome !== 'succeeded') call.failed_pairs.a++;
    if (b.outcome !== 'succeeded') call.failed_pairs.b++;
    if (pair.newSchemaBreach) call.schema_breach ??= pair.newSchemaBreach;
    if (!growth) continue;
    if (b.outcome === 'succeeded') {
      call.total.a += growth.a;
      call.total.b += growth.a + growth.bytes;
      if (growth.bytes === 0 && pair.sameContent === false) call.content_differs = true;
    }
    if (hasCollapsed(pair)) call.collapsed ??= growthOf('payload', a.payloadBytes!, b.payloadBytes!);
    if (fails && growth.bytes > 0 && (!call.also_grew || isWorseGrowth(growth, call.also_grew)))
      call.also_grew = growth;
  }
  return [call, worst];
}

function unpaired(server: SideServer, own: Groups, taken: Set<SideCall>, previews: number): UnpairedCall[] {
  const calls: [UnpairedCall, SideCall][] = [];
  for (const [tool, ofTool] of own) {
    for (const [hash, repeats] of ofTool) {
      const left = repeats.filter((call) => !taken.has(call) && !isWaiting(server, call));
      if (left.length === 0) continue;
      const spare = repeats.some((call) => taken.has(call)) || undefined;
      // Calls without a hash are not known to be repeats.
      for (const same of hash ? [left] : left.map((call) => [call]))
        calls.push([{ tool, arguments_sha256: hash, ...typicalFigures(same), spare }, same[0]!]);
    }
  }
  calls.sort(([x], [y]) => (y.returned_bytes ?? 0) - (x.returned_bytes ?? 0));
  for (const [call, first] of calls.slice(0, previews)) call.arguments_preview = previewOf(server, first);
  return calls.map(([call]) => call);
}

export function previewOf(server: SideServer, call: SideCall): string | undefined {
  const json = call.argumentsHash && server.argumentsOf?.(call);
  if (!json) return undefined;
  const text = minifyJson(json.slice(0, 20 * PREVIEW_CHARACTERS));
  return clip(text, PREVIEW_CHARACTERS, PREVIEW_CHARACTERS);
}

function coverageOf(a: SideServer, b: SideServer, pairs: RepeatPair[]): Coverage {
  const compared = pairs.filter((pair) => isAnswered(pair.a) && isAnswered(pair.b));
  const total = a.calls.length + b.calls.length - pairs.length;
  return {
    compared: compared.length,
    by_size_alone: compared.filter((pair) => pair.sameContent === undefined && pair.change === 'same').length,
    total,
    calls_a: a.calls.length,
    calls_b: b.calls.length,
    complete: compared.length === total && [a, b].every(({ cutShort, live }) => live || !cutShort),
  };
}

function matchRepeats(a: SideServer, b: SideServer, groupsA: Groups, groupsB: Groups): Repeats[] {
  const matched: Repeats[] = [];
  for (const [tool, ofTool] of groupsA) {
    for (const [hash, repeats] of ofTool) {
      const partners = hash && groupsB.get(tool)?.get(hash);
      if (!partners) continue;
      const [inA, inB] = inPairingOrder(a, b, repeats, partners);
      const pairs: RepeatPair[] = [];
      for (let nth = 0; nth < Math.min(inA.length, inB.length); nth++) {
        if (isWaiting(a, inA[nth]!) || isWaiting(b, inB[nth]!)) continue;
        pairs.push({ a: inA[nth]!, b: inB[nth]!, repeat: nth + 1, change: 'same', growth: null });
      }
      if (pairs.length > 0) matched.push({ inA, inB, pairs });
    }
  }
  return matched;
}

function orderOf({ change, growth, schema_breach, content_differs }: PairedCall): number {
  if (schema_breach) return ORDER['now-fails'];
  if (growth?.bytes) return growth.bytes > 0 ? ORDER.grew : ORDER.shrank;
  return change === 'same' && content_differs ? ORDER['now-succeeds'] : ORDER[change];
}

/** By how much two replies with the same result may differ on the wire: an id, a line ending, the era's fields. */
function envelopeSlack(a: SideServer, b: SideServer): number {
  return (a.era === 'modern') === (b.era === 'modern') ? 64 : 512;
}

/** The pairs that succeeded on both sides, and differ in size or content. */
export function changedPairs(a: SideServer, b: SideServer): RepeatPair[] {
  const pairs = matchRepeats(a, b, group(a), group(b)).flatMap((repeats) => repeats.pairs);
  weighPairs(pairs, a, b, envelopeSlack(a, b));
  return pairs.filter(
    ({ change, sameContent }) =>
      change === 'grew' || change === 'shrank' || (change === 'same' && sameContent === false),
  );
}

/** Reads the arguments of the first `previews` calls in each list, and no others. */
export function pairCalls(a: SideServer, b: SideServer, previews: number): Pairing {
  if (a.sizesOnly || b.sizesOnly || a.counting !== b.counting)
    return { calls: null, coverage: coverageOf(a, b, []), shown: [] };
  const [groupsA, groupsB] = [group(a), group(b)];
  const matched = matchRepeats(a, b, groupsA, groupsB);
  const pairs = matched.flatMap((repeats) => repeats.pairs);
  weighPairs(pairs, a, b, envelopeSlack(a, b));
  const size = ({ growth }: PairedCall): number => Math.abs(growth?.bytes ?? 0);
  const decided = matched.map(decide).sort(([x], [y]) => orderOf(x) - orderOf(y) || size(y) - size(x));
  const shown = decided.slice(0, previews);
  for (const [call, worst] of shown) call.arguments_preview = previewOf(b, worst.b) ?? previewOf(a, worst.a);
  const leftIn = (server: SideServer, groups: Groups, side: 'a' | 'b'): UnpairedCall[] =>
    pairs.length === server.calls.length
      ? []
      : unpaired(server, groups, new Set(pairs.map((pair) => pair[side])), previews);
  return {
    calls: {
      paired: decided.map(([call]) => call),
      only_a: leftIn(a, groupsA, 'a'),
      only_b: leftIn(b, groupsB, 'b'),
    },
    coverage: coverageOf(a, b, pairs),
    shown,
  };
}
