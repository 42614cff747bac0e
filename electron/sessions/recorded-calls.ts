import type { Call } from '../../shared/measure/report';
import type { RecordedCalls } from '../../shared/replay/plan-replay';
import { Suggestions } from '../../shared/replay/suggestions';
import type { Suggestion } from '../../shared/safety/probe-plan';
import type { OpenSession } from './open-session';

const SEARCHED_CALLS = 200;
const SEARCHED_BYTES = 4_000_000;

/** A session's calls in order, repeats included, each with its arguments as they were on the wire. */
export function recordedCalls(session: OpenSession): RecordedCalls {
  const recorded: RecordedCalls = { calls: [], skipped: [] };
  for (const call of session.fold.calls) {
    const found = argumentsToSend(session, call);
    if (typeof found === 'string') recorded.calls.push({ tool: call.tool, argumentsJson: found });
    else recorded.skipped.push({ tool: call.tool, reason: found.reason });
  }
  return recorded;
}

export function argumentsToSend(session: OpenSession, call: Call): string | { reason: string } {
  if (call.argumentsMasked) return { reason: 'a secret in its arguments was masked' };
  const json = session.argumentsOf(call);
  if (json === null) return { reason: 'its arguments were not stored' };
  return json.startsWith('{') ? json : { reason: 'its arguments are not a JSON object' };
}

/** Values for these arguments, from the newest results that succeeded. */
export function valuesInResults(session: OpenSession, names: string[]): Record<string, Suggestion[]> {
  const found = new Suggestions(names);
  let room = SEARCHED_BYTES;
  for (const { tool, outcome, resultRow, returnedBytes } of session.fold.calls
    .slice(-SEARCHED_CALLS)
    .reverse()) {
    if (outcome !== 'succeeded' || resultRow === null || returnedBytes > room) continue;
    room -= returnedBytes;
    found.search(session.readMessage(resultRow) ?? '', 'result', tool, ['result']);
  }
  return found.byName();
}
