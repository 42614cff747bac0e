import { countOf, formatList } from '../text/format';
import { declaredGrowth } from './compare-sides';
import type { Comparison } from './comparison';
import { hasLimit, limitsGrowth, type Limits } from './limits';
import { isAnswered } from './pair-repeats';
import { pairServers } from './pair-servers';
import type { Side, SideCall, SideServer } from './side';

function measuredIn({ servers }: Side): Set<string> {
  const measured = servers.filter(({ declaredBytes, calls }) => declaredBytes !== null || calls.length > 0);
  return new Set(measured.map(({ server }) => server));
}

/** One that failed in A too is let off, as long as B measured another: a census always has some. */
function failedStarts(a: Side, b: Side): string[] {
  const [inA, inB] = [measuredIn(a), measuredIn(b)];
  const failedInA = new Set(a.failures?.map(({ server }) => server));
  const isLetOff = (server: string): boolean => inB.size > 0 && failedInA.has(server) && !inA.has(server);
  return (b.failures ?? [])
    .map(({ server }) => server)
    .filter((server) => !inB.has(server) && !isLetOff(server));
}

const keyOf = ({ argumentsHash, tool }: SideCall): string => argumentsHash + tool;

function answeredIn({ calls }: SideServer): Set<string> {
  return new Set(calls.filter((call) => call.argumentsHash && isAnswered(call)).map(keyOf));
}

/** A result that grew until it timed out must not pass for one that kept its size. */
function whySizesUnchecked(a: SideServer, b: SideServer, limits: Limits): string | false {
  const waiting = b.calls.filter((call) => !isAnswered(call));
  if (waiting.length === 0 || !(limitsGrowth(limits) || limits.maxResult)) return false;
  const [inA, inB] = [answeredIn(a), answeredIn(b)];
  const lost = waiting.filter((call) => inA.has(keyOf(call)) && !inB.has(keyOf(call)));
  const tools = formatList(new Set(lost.map(({ tool }) => tool)));
  return lost.length > 0 && `A size was not checked: ${tools} answered in A, and not in B.`;
}

function hasAnsweredPartner(a: SideServer, b: SideServer): boolean {
  const inA = answeredIn(a);
  return [...answeredIn(b)].some((key) => inA.has(key));
}

function whyCallsUnchecked(a: SideServer, b: SideServer, limits: Limits): string | false {
  const onErrors = limits.failOn.includes('errors');
  if (a.calls.length + b.calls.length === 0) return false;
  if (a.sizesOnly || b.sizesOnly)
    return onErrors && '--fail-on errors was not checked: it needs argument hashes on both sides.';
  if (b.calls.length === 0)
    return `No call was checked: A made ${countOf(a.calls.length, 'call')}, and B none.`;
  if (!b.calls.some(isAnswered)) return 'No call was checked: none was answered in B.';
  if ((onErrors || limitsGrowth(limits)) && a.calls.length > 0 && !hasAnsweredPartner(a, b))
    return 'No call was checked: none was answered on both sides with the same tool and arguments.';
  return whySizesUnchecked(a, b, limits);
}

function whyUnchecked(a: SideServer, b: SideServer, limits: Limits): string[] {
  const onDefinitions = limits.failOn.filter((name) => name !== 'errors');
  const usesA = limitsGrowth(limits) || limits.failOn.length > 0;
  const noPairs = a.sizesOnly || b.sizesOnly || a.calls.length === 0;
  return [
    b.cutShort && `B was cut short, so what it lacks went unchecked. ${b.cutShort}`,
    usesA && a.cutShort && `A was cut short, so what it lacks went unchecked. ${a.cutShort}`,
    whyCallsUnchecked(a, b, limits),
    onDefinitions.length > 0 &&
      !(a.tools && b.tools) &&
      `--fail-on ${onDefinitions.join(',')} was not checked: it needs definitions on both sides.`,
    limitsGrowth(limits) &&
      (a.counting !== b.counting
        ? '--max-growth was not checked: two programs took these sizes, and they count differently.'
        : !declaredGrowth(a, b) &&
          noPairs &&
          '--max-growth was not checked: no listing or call could be compared.'),
  ].filter((reason) => typeof reason === 'string');
}

/** With a limit given, what could not be held against it is a breach. Each reason is said once. */
export function judgeUnchecked(a: Side, b: Side, { servers }: Comparison, limits: Limits): string[] {
  if (!hasLimit(limits)) return [];
  const failed = failedStarts(a, b);
  const breaches = failed.map(
    (server) => `"${server}" failed to start in B, so its limits could not be checked.`,
  );
  if (servers.length === 0) return [...breaches, 'Nothing was checked: no server is on both sides.'];
  const reasons = new Map<string, string[]>();
  for (const [inA, inB] of pairServers(a, b)) {
    for (const reason of failed.includes(inB.server) ? [] : whyUnchecked(inA, inB, limits))
      (reasons.get(reason) ?? reasons.set(reason, []).get(reason)!).push(inB.server);
  }
  for (const [reason, labels] of reasons) {
    const who = labels.length > 3 ? countOf(labels.length, 'server') : labels.join(', ');
    breaches.push(servers.length > 1 ? `${who}: ${reason}` : reason);
  }
  return breaches;
}
