import { bodyJson, joinFields, parseBody } from '../../../shared/protocol/messages';
import { explainOutcome, isUnreachable, refusalIn } from './explain-outcome';
import { idKey, keysMeantBy, type Outgoing } from './outgoing';
import type { Outcome } from './requester';

const INTERNAL_ERROR = -32603;
const METHOD_NOT_FOUND = -32601;
const INVALID_PARAMS = -32602;
/** What servers built on the SDKs' examples say, with a 400, once they have restarted. */
const NO_SESSION =
  /no valid session|(?:invalid|unknown|expired|missing) session|session not found|server not initialized/i;
const MAY_BE_OLD_TRANSPORT = [400, 404, 405];
/** These say nothing about which era the server speaks. */
const UNAVAILABLE = [429, 502, 503, 504];

/** How a POST went. `reason` is set where the status would mislead. */
export type Attempt = Outcome & { reason?: string; isFatal?: boolean };

/** Why a request has no reply. */
export interface Failure {
  reason: string;
  /** For the log, unless there is nothing to remark on. */
  warning: string | undefined;
  /** Other requests would fail likewise. */
  isFatal: boolean;
  outcome: Outcome;
}

export function failureOf(message: Outgoing, attempt: Attempt, url: URL): Failure {
  const { method } = message;
  const { status, reason = explainOutcome(attempt, url) } = attempt;
  const isAnswered = isRefusedById(message, attempt) && !isDenied(attempt);
  const isDiscovery = method === 'server/discover';
  const cannotOpen = isDiscovery
    ? status === 403 || UNAVAILABLE.includes(status)
    : method === 'initialize' && !isAnswered;
  // A subscription is tried again, and so outlives a restart of the server.
  const isGone = isUnreachable(attempt) && method !== 'subscriptions/listen';
  const isFatal = attempt.isFatal === true || status === 401 || cannotOpen || isGone;
  // A failed discovery only means that the server may be a legacy one.
  const isUsual = !isFatal && (isAnswered || isDiscovery);
  return {
    reason,
    isFatal,
    warning: isUsual ? undefined : `${method} got no reply. ${reason.replaceAll('\n', ' ')}`,
    outcome: attempt,
  };
}

/** The reply to `ids`: the server's own error where it gave one, or else `reason`. The recording holds only what really came. */
export function standIn(message: Outgoing, ids: string[], attempt: Attempt, reason: string): Buffer {
  const refusal = isDenied(attempt) || attempt.reason ? undefined : refusalIn(attempt);
  if (refusal && !message.isBatch && isRefusedById(message, attempt)) return attempt.refusal!;
  const { code, message: text } = refusal ? parseBody(refusal) : { code: undefined, message: undefined };
  const error =
    refusal && Number.isInteger(code) && typeof text === 'string'
      ? bodyJson(refusal)
      : JSON.stringify({ code: INTERNAL_ERROR, message: reason.replace(/\.$/, '') });
  const replies = ids.map((id) => joinFields({ jsonrpc: '"2.0"', id, error })).join(',');
  return Buffer.from(message.isBatch ? `[${replies}]` : replies);
}

/** A server that refuses `initialize` by its id does speak Streamable HTTP. */
export function suggestsOldTransport(initialize: Outgoing, outcome: Outcome): boolean {
  return MAY_BE_OLD_TRANSPORT.includes(outcome.status) && !isRefusedById(initialize, outcome);
}

/** Of a request within a session. A 404 may also mean an unknown method, and a 400 a session of the tool's own. */
export function saysSessionIsGone(outcome: Outcome): boolean {
  const refusal = refusalIn(outcome);
  const code = refusal && parseBody(refusal).code;
  if (outcome.status === 404) return code !== METHOD_NOT_FOUND;
  return code !== INVALID_PARAMS && NO_SESSION.test(outcome.complaint ?? '');
}

/** The server's own words would not say how to sign in. */
function isDenied({ status, headers }: Outcome): boolean {
  return status === 401 || (status === 403 && 'www-authenticate' in headers);
}

function isRefusedById({ ids }: Outgoing, outcome: Outcome): boolean {
  const keys = keysMeantBy(refusalIn(outcome)?.id);
  return ids.some((id) => keys.includes(idKey(id)));
}
