import { STATUS_CODES } from 'node:http';
import { messageOf } from '../../../shared/errors';
import {
  explainUnauthorized,
  LOGIN_ADVICE,
  signInNeed,
  type SignInNeed,
} from '../../../shared/protocol/unauthorized';
import { describeError, skimFrame, type Incoming } from '../../../shared/protocol/messages';
import { secretValuesOf } from '../../../shared/secrets';
import { formatCommandLine } from '../../../shared/servers/command-line';
import { TOKEN_VARIABLE } from '../../../shared/servers/sign-in';
import { explainFailure, hasNoRoute, ProxyError, retryAfterMs } from '../../network/explain-failure';
import { inSeconds } from '../deadline';
import { isHtml, isSuccess, redirectOf, type Outcome } from './requester';

const HEADER_ADVICE =
  "give its credentials as a header, with --header 'NAME: VALUE' or under Headers in the window.";

/** Why a request brought no reply, in plain words. */
export function explainOutcome(outcome: Outcome, url: URL): string {
  const { status, headers, error } = outcome;
  if (outcome.lacksToken) return messageOf(error);
  if (status === 0) return explainFailure(error, url);
  const refusal = refusalIn(outcome);
  const answered = `The server answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  const summary = refusal ? `${answered}: ${describeError(refusal)}.` : `${answered}.`;
  if (status === 401 || status === 403) return explainDenial(outcome, url, summary);
  if (status === 407) return explainFailure(new ProxyError(status), url);
  const waitMs = retryAfterMs(headers);
  if (waitMs && !isSuccess(status))
    return `${summary} It asks to try again in ${inSeconds(Math.ceil(waitMs / 1000) * 1000)}.`;
  const target = redirectOf(outcome, url);
  if (target?.origin === url.origin) return 'The server redirects in a loop. Check the URL.';
  if (target) {
    return `The server redirects to ${target.origin}${target.pathname}, another origin, so nothing was sent there. Use that URL if you trust it.`;
  }
  if (status === 404 || status === 405)
    return `${answered}, so there is no MCP server at this path. Check the URL: it often ends in /mcp or /sse.`;
  if (!isSuccess(status)) return summary;
  if (isHtml(outcome))
    return 'The URL leads to a web page, not an MCP server. Check it: it often ends in /mcp or /sse.';
  return error ? 'The connection broke before the reply came.' : `${answered}, but with no MCP reply.`;
}

/** The JSON-RPC error that came with a failing status. */
export function refusalIn({ refusal }: Outcome): Incoming | undefined {
  return refusal && skimFrame(refusal).find(({ isError }) => isError);
}

export function isUnreachable({ error, lacksToken }: Outcome): boolean {
  return lacksToken ?? hasNoRoute(error);
}

/** The first line is the fault, which the window shows alone. The others are for a terminal. */
function explainDenial(outcome: Outcome, url: URL, summary: string): string {
  const { status, headers, presented, signInUrl = url } = outcome;
  const fault =
    explainUnauthorized(status, headers, presented) ?? `${summary} It does not allow this client.`;
  const need = signInNeed(outcome);
  if (presented?.kind === 'header')
    return `${fault}\nCorrect the credentials in that header. To use a sign-in in its place, leave the header out.`;
  if (!need) return presented ? fault : `${fault}\nIf it takes a key, ${HEADER_ADVICE}`;
  const lines = [fault, loginAdvice(signInUrl, need)];
  if (need.reason === 'missing') lines.push(`If it takes a key instead, ${HEADER_ADVICE}`);
  if (presented?.kind === 'token' && presented.isFromEnvironment)
    lines.push(`The token came from ${TOKEN_VARIABLE}, which wins over a sign-in. Correct or unset it.`);
  return lines.join('\n');
}

/** Any query may hold a key, under whatever name. */
function loginAdvice(url: URL, { scope }: SignInNeed): string {
  const isPrivate = url.href !== url.origin + url.pathname || secretValuesOf({ url: url.href }).length > 0;
  const words = ['--url', isPrivate ? 'URL' : url.href, ...(scope ? ['--scope', scope] : [])];
  const advice = `${LOGIN_ADVICE} ${formatCommandLine(words)}`;
  return isPrivate
    ? `${advice}\nURL is the server's whole URL, which is not shown since it may hold a key.`
    : advice;
}
