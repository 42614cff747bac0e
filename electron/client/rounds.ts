import { setTimeout as sleep } from 'node:timers/promises';
import type { Answer, Channel } from './channel';
import {
  fieldJson,
  joinFields,
  splitFields,
  stringIn,
  type Fields,
  type Incoming,
} from '../../shared/protocol/messages';
import { revisionHas } from '../../shared/protocol/revisions';

const MAX_ROUNDS = 10;
/** A round that asks for nothing means "not yet". The official SDK waits as long. */
const STATE_ONLY_PAUSE_MS = 250;
const CANNOT_GIVE = 'asked for input that this client does not give';

/** Why a request that was still `input_required` was not sent again, as the rest of a sentence about it. */
interface Unfinished {
  unfinished: string;
}

/** Repeats a request for as long as a modern server answers `input_required` and we can supply the input. */
export async function followRounds(
  channel: Channel,
  method: string,
  params: Fields,
  signal: AbortSignal,
): Promise<Answer | Unfinished> {
  let additions: Fields | undefined;
  for (let round = 1; round <= MAX_ROUNDS; round++) {
    const answer = await channel.request(method, { ...params, ...additions }, signal);
    if (typeof answer === 'string' || stringIn(fieldJson(answer, 'resultType')) !== 'input_required')
      return answer;
    if (round === MAX_ROUNDS) break;
    const supplied = await supplyInput(channel, answer, signal);
    if (channel.end) return 'ended';
    if (signal.aborted) return 'aborted';
    if (typeof supplied === 'string') return { unfinished: supplied };
    additions = supplied;
    if (!additions.inputResponses)
      await sleep(STATE_ONLY_PAUSE_MS, undefined, { signal }).catch(() => undefined);
  }
  return { unfinished: `had no result after ${MAX_ROUNDS} rounds` };
}

export function isUnfinished(answer: Answer | Unfinished): answer is Unfinished {
  return typeof answer === 'object' && 'unfinished' in answer;
}

/** What the next round adds, or why there is none. The user is asked nothing unless every request can be answered. */
async function supplyInput(
  { responder }: Channel,
  reply: Incoming,
  signal: AbortSignal,
): Promise<Fields | string> {
  const { protocol } = responder.offer;
  if (!revisionHas(protocol, 'rounds'))
    return `answered input_required, which revision ${protocol} does not have`;
  const requestState = fieldJson(reply, 'requestState');
  const requests = Object.entries(splitFields(fieldJson(reply, 'inputRequests') ?? '{}')).map(
    ([key, json]) => {
      const { method, params = '{}' } = splitFields(json!);
      return { key, method: stringIn(method), params };
    },
  );
  if (requests.length === 0) return requestState === undefined ? CANNOT_GIVE : { requestState };
  const refused = requests.filter(({ method, params }) => responder.refusalOf(method, params));
  if (refused.length > 0) return CANNOT_GIVE;
  // A round has no way to say no to sampling, so that ends the request, and its other questions with it.
  const declined = new AbortController();
  const responses = await Promise.all(
    requests.map(async ({ key, method, params }) => {
      const result = await responder.resultFor(method, params, AbortSignal.any([signal, declined.signal]));
      if (!result) declined.abort();
      return [key, result] as const;
    }),
  );
  if (declined.signal.aborted) return 'asked for sampling, which was declined';
  return { inputResponses: joinFields(Object.fromEntries(responses)), requestState };
}
