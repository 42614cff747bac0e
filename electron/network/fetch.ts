import type { Dispatcher } from 'undici';
import { trustedContext } from './authorities';
import { proxyFor } from './proxy-for';

const dispatchers = new Map<string, Dispatcher>();

/** `fetch`, with the environment's proxy and the system's authorities. `patienceMs` replaces its 5 minutes for a reply. */
export async function networkFetch(
  input: string | URL | Request,
  init?: RequestInit,
  patienceMs?: number,
): Promise<Response> {
  const undici = await import('undici');
  const limits = patienceMs === undefined ? {} : { headersTimeout: patienceMs, bodyTimeout: patienceMs };
  // Chosen for each request, since a redirect may lead to a host that takes another way.
  const dispatcher = {
    dispatch: (options: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler): boolean =>
      dispatcherFor(new URL(options.origin!), undici).dispatch({ ...options, ...limits }, handler),
  };
  return fetch(input, { ...init, dispatcher } as RequestInit);
}

function dispatcherFor(url: URL, { Agent, ProxyAgent }: typeof import('undici')): Dispatcher {
  const proxy = proxyFor(url);
  const key = `${url.origin} ${proxy?.href ?? ''}`;
  const known = dispatchers.get(key);
  if (known) return known;
  const tls = [url, proxy].some((hop) => hop?.protocol === 'https:')
    ? { secureContext: trustedContext() }
    : {};
  const dispatcher = proxy
    ? new ProxyAgent({ uri: proxy.href, proxyTunnel: false, requestTls: tls, proxyTls: tls })
    : new Agent({ connect: tls });
  dispatchers.set(key, dispatcher);
  return dispatcher;
}
