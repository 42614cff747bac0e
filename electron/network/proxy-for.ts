import { isIP } from 'node:net';
import { getProxyForUrl } from 'proxy-from-env';
import { InputError } from '../../shared/errors';

const LOOPBACK = /^(?:(?:.+\.)?localhost\.?|127(?:\.\d+){3}|\[::1\]|0\.0\.0\.0)$/;

/**
 * The proxy that the environment names for this URL. This machine is never reached through one.
 * @throws InputError if it is no proxy that we can use.
 */
export function proxyFor(url: URL): URL | undefined {
  if (LOOPBACK.test(url.hostname)) return undefined;
  // As for curl, a name in NO_PROXY covers the names below it.
  if (!originsAbove(url).every((origin) => getProxyForUrl(origin))) return undefined;
  const proxy = getProxyForUrl(url.href);
  if (!proxy) return undefined;
  // A proxy given without a scheme speaks plain HTTP, where the library assumes the server's scheme.
  const isBare = !Object.values(process.env).includes(proxy);
  const text = isBare ? proxy.replace(/^https:/, 'http:') : proxy;
  if (/^https?:/i.test(text) && URL.canParse(text)) return new URL(text);
  // The value may hold a password, so it is not repeated.
  throw new InputError(
    `The proxy for ${url.host} is not an http:// or https:// URL. Correct ${proxyVariable(url)}, or add the host to NO_PROXY.`,
  );
}

export function proxyVariable({ protocol }: URL): string {
  const name = protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  return process.env[name] || process.env[name.toLowerCase()] ? name : 'ALL_PROXY';
}

function originsAbove({ protocol, hostname, port }: URL): string[] {
  const labels = isIP(hostname) ? [] : hostname.split('.');
  return labels.slice(1).map((_, index) => `${protocol}//${labels.slice(index + 1).join('.')}:${port}`);
}
