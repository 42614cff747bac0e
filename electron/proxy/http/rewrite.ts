/** All that the proxy changes: what belongs to one connection, and addresses that would lead around it. */
import type { IncomingMessage } from 'node:http';
import { unescape } from 'node:querystring';
import { Transform } from 'node:stream';

type Header = [name: string, value: string];

const HOP_BY_HOP = [
  'connection',
  'expect',
  'keep-alive',
  'proxy-authenticate',
  'proxy-authorization',
  'proxy-connection',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
];

/** The upstream's query may hold a key, so it is added here and is no part of the local URL. */
export function upstreamPath(target: string, upstream: URL): string {
  return target === upstream.pathname ? target + upstream.search : target;
}

export function requestHeaders(request: IncomingMessage, upstream: URL, localOrigin: string): Header[] {
  const headers: Header[] = [['Host', upstream.host]];
  for (const [name, value] of endToEnd(request)) {
    if (/^host$/i.test(name)) continue;
    headers.push([name, /^origin$/i.test(name) && value === localOrigin ? upstream.origin : value]);
  }
  if (request.headers['transfer-encoding']) headers.push(['Transfer-Encoding', 'chunked']);
  const login = basicLogin(upstream);
  if (login && !request.headers.authorization) headers.push(['Authorization', login]);
  return headers;
}

export function responseHeaders(reply: IncomingMessage, upstream: URL, localOrigin: string): Header[] {
  return endToEnd(reply).map(([name, value]) => {
    const target = /^location$/i.test(name) && URL.canParse(value) ? new URL(value) : undefined;
    return [name, target?.origin === upstream.origin ? localOrigin + target.pathname + target.search : value];
  });
}

/**
 * Makes the URL in the first `data` line of an HTTP+SSE stream local, if it names the upstream: clients refuse
 * an endpoint on another origin. It holds back only the start of a line that may yet turn out to be that URL.
 */
export function localEndpoint(upstream: URL, localOrigin: string): Transform {
  const starts = ['data: ', 'data:'].map((field) => `${field}${upstream.origin}/`);
  let held = '';
  let midLine = false;
  let done = false;
  return new Transform({
    transform(chunk: Buffer, _encoding, next): void {
      if (done) return next(null, chunk);
      const lines = (held + chunk.toString('latin1')).split(/(?<=[\r\n])/);
      held = '';
      const passed = lines.map((line) => {
        const continues = midLine;
        midLine = !/[\r\n]$/.test(line);
        if (done || continues) return line;
        if (starts.some((start) => start.length > line.length && start.startsWith(line))) {
          [held, midLine] = [line, false];
          return '';
        }
        done = line.startsWith('data:');
        return starts.some((start) => line.startsWith(start))
          ? line.replace(upstream.origin, localOrigin)
          : line;
      });
      next(null, Buffer.from(passed.join(''), 'latin1'));
    },
    flush: (next) => next(null, Buffer.from(held, 'latin1')),
  });
}

function basicLogin({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}`;
}

function endToEnd({ rawHeaders, headers }: IncomingMessage): Header[] {
  const named = (headers.connection ?? '').split(',').map((name) => name.trim().toLowerCase());
  // Without its length, a body would run into the next request.
  const dropped = new Set([...HOP_BY_HOP, ...named.filter((name) => name !== 'content-length')]);
  return rawHeaders.flatMap((name, at): Header[] =>
    at % 2 === 0 && !dropped.has(name.toLowerCase()) ? [[name, rawHeaders[at + 1]!]] : [],
  );
}
