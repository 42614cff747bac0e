import { callKey, type Gate, type GateCall, type GateFigures } from './gate-file';

/** Gives each call's repeats among `calls` in turn, and then undefined. */
function repeatsIn(calls: GateCall[]): (call: GateCall) => GateCall | undefined {
  const waiting = new Map<string, GateCall[]>();
  for (const call of calls.toReversed()) {
    const key = callKey(call);
    if (!waiting.get(key)?.push(call)) waiting.set(key, [call]);
  }
  return (call) => waiting.get(callKey(call))?.pop();
}

/** The file's calls, then the new ones. A call that both have is made as often as in the one that has more. */
export function addCalls(held: GateCall[], named: GateCall[]): GateCall[] {
  const nextHeld = repeatsIn(held);
  return [...held, ...named.filter((call) => !nextHeld(call))];
}

/** Each call with the figures of its first match among those `made`, which is what a fresh server gives. */
export function withFigures(calls: GateCall[], made: GateCall[]): GateCall[] {
  const nextMade = repeatsIn(made);
  return calls.map(({ tool, argumentsJson }) => ({
    tool,
    argumentsJson,
    figures: nextMade({ tool, argumentsJson })?.figures,
  }));
}

/** A timestamp or a random id moves the tokens of a result whose sizes are the same. That is no reason to rewrite. */
function steadyFigures(
  before: GateFigures | undefined,
  now: GateFigures | undefined,
): GateFigures | undefined {
  const bytesOf = (figures?: GateFigures): string | undefined =>
    JSON.stringify(figures?.paths?.map(({ path, bytes }) => [path, bytes]));
  return now && bytesOf(before) === bytesOf(now) ? { ...now, paths: before?.paths } : now;
}

/**
 * A new measurement, with every limit of the file that it replaces.
 * `unmade` are the calls that it lacks and that stay, with their old figures, for the sake of their limits.
 */
export function replaceGate(existing: Gate, measured: Gate): { gate: Gate; unmade: GateCall[] } {
  const nextHeld = repeatsIn(existing.calls);
  const replaced = new Set<GateCall | undefined>();
  const calls = measured.calls.map((call): GateCall => {
    const held = nextHeld(call);
    replaced.add(held);
    return { ...call, limits: held?.limits, figures: steadyFigures(held?.figures, call.figures) };
  });
  const unmade = existing.calls.filter(
    (call) => !replaced.has(call) && (call.limits?.max_growth ?? call.limits?.max_result) !== undefined,
  );
  return { gate: { ...measured, limits: existing.limits, calls: [...calls, ...unmade] }, unmade };
}
