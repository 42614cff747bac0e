import {
  request as httpRequest,
  type Agent,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import { request as httpsRequest } from 'node:https';
import { PassThrough } from 'node:stream';
import { urlToHttpOptions } from 'node:url';
import { explainUnauthorized } from '../../../shared/protocol/unauthorized';
import { maskUrl } from '../../../shared/secrets';
import { explainFailure } from '../../network/explain-failure';
import type { ExchangeTap, TappedRequest } from './exchange-tap';
import { localEndpoint, requestHeaders, responseHeaders, upstreamPath } from './rewrite';

interface Route {
  upstream: URL;
  agent: Agent;
  tap(request: TappedRequest): ExchangeTap;
  /** Tells the user. The exchange's own tap tells the log. */
  say(this: void, text: string): void;
  onRefusal(text: string): void;
}

const SIGN_IN_PATH = /\/\.well-known\/(?:oauth-|openid-configuration)/;

/** Passes one request up and its response down. Every chunk is forwarded before the tap sees it. */
export function relayExchange(route: Route, request: IncomingMessage, response: ServerResponse): void {
  const { upstream, agent, say } = route;
  const { method = 'GET', url = '' } = request;
  const refusal =
    refusalOf(request.headers) ?? (url.startsWith('/') ? undefined : 'its target is not a path');
  if (refusal) {
    const text = `The proxy refused a request: ${refusal}.`;
    route.onRefusal(text);
    return answer(response, 403, text);
  }

  const localOrigin = `http://${request.headers.host}`;
  const path = upstreamPath(url, upstream);
  const headers = requestHeaders(request, upstream, localOrigin);
  const { protocol, hostname, port } = urlToHttpOptions(upstream);
  const send = protocol === 'https:' ? httpsRequest : httpRequest;
  const outgoing = send({ protocol, hostname, port, agent, method, path, headers: headers.flat() });
  // The agent for a forward proxy repeats the head of a request that is half written when it connects.
  const upload = request.pipe(new PassThrough());
  outgoing.once('socket', () => upload.pipe(outgoing)).once('close', () => request.unpipe(upload).resume());
  const tap = route.tap({ method, path, headers: Object.fromEntries(headers) });
  const warn = (text: string): void => {
    tap.warn(text);
    say(text);
  };
  if (SIGN_IN_PATH.test(url)) warn(signInAdvice(upstream));
  request.on('data', (chunk: Buffer) => tap.requestChunk(chunk)).on('end', () => tap.requestEnd());

  response.on('close', () => {
    if (response.writableFinished && request.complete) return;
    tap.abort('client');
    request.unpipe(upload).resume();
    outgoing.destroy();
  });

  const fail = (error: NodeJS.ErrnoException): void => {
    // Once there is a reply, its own end tells the client.
    if (response.headersSent || response.destroyed) return;
    const text = `The proxy got no answer. ${explainFailure(error, upstream)}`;
    request.unpipe(upload).resume();
    answer(response, 502, text);
    warn(text);
    tap.standIn(502);
  };
  outgoing.on('error', fail).on('response', (reply) => {
    const status = reply.statusCode!;
    try {
      response.sendDate = false;
      response.writeHead(status, reply.statusMessage, responseHeaders(reply, upstream, localOrigin).flat());
    } catch (error) {
      reply.destroy();
      return fail(error as Error);
    }
    response.flushHeaders();
    const body = mayNameEndpoint(request, reply) ? reply.pipe(localEndpoint(upstream, localOrigin)) : reply;
    body.pipe(response);
    tap.response(status, reply.headers);
    reply
      .on('data', (chunk: Buffer) => tap.responseChunk(chunk))
      .on('end', () => tap.end())
      .on('error', () => {
        tap.abort('server');
        // What has been written still goes out, but not the mark of a complete body.
        response.socket?.destroySoon();
      });
    const remark = remarkOn(reply, upstream, request.headers.authorization !== undefined);
    if (remark) warn(remark);
    if (status === 401 && /\bresource_metadata=/i.test(reply.headers['www-authenticate'] ?? ''))
      warn(signInAdvice(upstream));
  });
}

/** A host checks that the resource to which it signs in is the URL that it was given. */
function signInAdvice(upstream: URL): string {
  return (
    'A host cannot sign in through the proxy, whose URL is not the server’s. Give the host the server’s own URL again, ' +
    `then run "weighbridge login --url ${maskUrl(upstream.href)}" and "weighbridge hosts wrap NAME --apply".`
  );
}

function mayNameEndpoint({ method }: IncomingMessage, { headers }: IncomingMessage): boolean {
  const isPlainStream = !headers['content-encoding'] && !headers['content-length'];
  return method === 'GET' && isPlainStream && /^text\/event-stream/i.test(headers['content-type'] ?? '');
}

function remarkOn(
  { statusCode = 0, headers }: IncomingMessage,
  upstream: URL,
  hasCredentials: boolean,
): string | undefined {
  if (statusCode >= 500) return `The server answered ${statusCode}.`;
  const { location = '' } = headers;
  const target = URL.canParse(location) ? new URL(location).origin : upstream.origin;
  if (statusCode >= 300 && statusCode < 400 && target !== upstream.origin) {
    return `The server redirects to ${target}, and a host that follows goes unrecorded. Proxy that address instead.`;
  }
  return explainUnauthorized(statusCode, headers, hasCredentials ? { kind: 'header' } : undefined);
}

function answer(response: ServerResponse, status: 403 | 502, text: string): void {
  const headers = { 'Content-Type': 'text/plain; charset=utf-8', 'X-Content-Type-Options': 'nosniff' };
  response.writeHead(status, status === 403 ? 'Forbidden' : 'Bad Gateway', headers).end(`${text}\n`);
}

const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d{1,5})?$/i;

export function isLoopbackHost(host: string): boolean {
  return LOOPBACK_HOST.test(host);
}

/** Why a request may not pass. Any web page can aim at loopback, by its address or by a name rebound to it. */
function refusalOf({ host = '', origin, 'sec-fetch-site': site }: IncomingHttpHeaders): string | undefined {
  if (!isLoopbackHost(host)) return 'its Host header is not 127.0.0.1 or localhost';
  if (origin === undefined) return site === 'cross-site' ? 'it comes from a web page' : undefined;
  const isLocal = /^https?:\/\//.test(origin) && isLoopbackHost(origin.slice(origin.indexOf('//') + 2));
  return isLocal ? undefined : 'its Origin header is not a page on 127.0.0.1 or localhost';
}
