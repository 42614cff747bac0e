import type { IncomingHttpHeaders } from 'node:http';

const LOOPBACK_HOST = /^(?:localhost|127\.0\.0\.1|\[::1\])(?::\d{1,5})?$/i;

export function isLoopbackHost(host: string): boolean {
  return LOOPBACK_HOST.test(host);
}

/** Why a request may not pass. Any web page can aim at loopback, by its address or by a name rebound to it. */
export function refusalOf({
  host = '',
  origin,
  'sec-fetch-site': site,
}: IncomingHttpHeaders): string | undefined {
  if (!isLoopbackHost(host)) return 'its Host header is not 127.0.0.1 or localhost';
  if (origin === undefined) return site === 'cross-site' ? 'it comes from a web page' : undefined;
  const isLocal = /^https?:\/\//.test(origin) && isLoopbackHost(origin.slice(origin.indexOf('//') + 2));
  return isLocal ? undefined : 'its Origin header is not a page on 127.0.0.1 or localhost';
}
