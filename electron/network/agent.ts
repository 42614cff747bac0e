import * as http from 'node:http';
import * as https from 'node:https';
import type { Socket } from 'node:net';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { trustedContext } from './authorities';
import { ProxyError } from './explain-failure';
import { proxyFor } from './proxy-for';

type Connecting = Parameters<HttpsProxyAgent<string>['connect']>;

/**
 * A new keep-alive agent for this URL's origin, with the environment's proxy and the system's authorities.
 * `idleMs` is how long a direct connection is kept unused.
 * @throws InputError if the proxy cannot be used.
 */
export function agentFor(url: URL, idleMs?: number): http.Agent {
  const proxy = proxyFor(url);
  const isSecure = url.protocol === 'https:';
  const usesTls = isSecure || proxy?.protocol === 'https:';
  const options = { keepAlive: true, ...(usesTls && { secureContext: trustedContext() }) };
  if (proxy)
    return isSecure
      ? new TunnelAgent(proxy, options)
      : new ForwardingAgent(proxy, { ...options, keepAlive: false });
  return new (isSecure ? https : http).Agent({ ...options, timeout: idleMs });
}

/** The library passes a proxy's refusal off as the server's answer, and a 401 would then cost a refresh. */
class TunnelAgent extends HttpsProxyAgent<string> {
  override async connect(...[request, options]: Connecting): Promise<Socket> {
    let status = 0;
    request.once('proxyConnect', ({ statusCode }: { statusCode: number }) => (status = statusCode));
    const secured = { ...options, secureContext: trustedContext() };
    const socket = await super.connect(request, secured).catch((cause: unknown) => {
      throw new ProxyError(status, cause);
    });
    if (status !== 200) throw new ProxyError(status);
    return socket;
  }
}

class ForwardingAgent extends HttpProxyAgent<string> {
  override connect(...connecting: Parameters<HttpProxyAgent<string>['connect']>): Promise<Socket> {
    return super.connect(...connecting).catch((cause: unknown) => {
      throw new ProxyError(0, cause);
    });
  }
}
