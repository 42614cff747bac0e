import { InputError, messageOf } from '../../shared/errors';
import { proxyFor, proxyVariable } from './proxy-for';

/** The proxy did not connect us. `status` is its answer, or 0 if none came. */
export class ProxyError extends Error {
  constructor(
    readonly status: number,
    cause?: unknown,
  ) {
    super(status ? `the proxy answered ${status}` : 'the proxy could not be reached', { cause });
  }
}

const NO_ROUTE = /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH)$/;
const TRUST = 'If you trust it, name its PEM file in SSL_CERT_FILE.';
const CERTIFICATE_FAULTS: [RegExp, string][] = [
  [/^CERT_HAS_EXPIRED$/, "has expired. Its owner must renew it, unless this machine's clock is wrong."],
  [/^CERT_NOT_YET_VALID$/, "is not valid yet. Check this machine's clock."],
  [/^CERT_REVOKED$/, 'has been revoked. Its owner must replace it.'],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, 'is for another name. Check the host in the URL.'],
  [/^DEPTH_ZERO_SELF_SIGNED_CERT$/, `is self-signed. ${TRUST}`],
  [/^SELF_SIGNED_CERT_IN_CHAIN$/, `comes from an authority that this machine does not know. ${TRUST}`],
  [
    /^UNABLE_TO_(?:VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT)/,
    "has an issuer that is unknown here. Name a private authority's PEM file in SSL_CERT_FILE; otherwise the server leaves out an intermediate certificate.",
  ],
];

/** Why a request through `agentFor` or `networkFetch` got no response. It names the host, and no more of the URL. */
export function explainFailure(error: unknown, url: URL): string {
  const { host, hostname } = url;
  const code = codeOf(error);
  const known = explainProxyFault(error, url) ?? explainCertificateFault(error, host);
  if (known) return known;
  if (code === 'ECONNREFUSED') return `Nothing is listening at ${host}. Start the server, or check the port.`;
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN')
    return `The name ${hostname} could not be looked up. Check the URL and the network.`;
  if (/^ERR_SSL_.*CERTIFICATE/.test(code))
    return `${host} wants a client certificate, which Weighbridge cannot give.`;
  if (code === 'EPROTO' || code.startsWith('ERR_SSL'))
    return `${host} did not accept a TLS connection. It may want http:// instead.`;
  if (/^(?:ECONNRESET|EPIPE|UND_ERR_SOCKET)$/.test(code))
    return `${host} closed the connection without an answer.`;
  if (code.startsWith('HPE_')) return `${host} does not answer in HTTP. Check the port.`;
  if (code === 'ERR_INVALID_CHAR' || code === 'ERR_INVALID_HTTP_TOKEN')
    return `A header cannot be sent: ${messageOf(error)}. Correct it.`;
  return `${host} could not be reached (${code || messageOf(error)}). Check the URL and the network.`;
}

/** No request can get there as things stand, so another is not worth sending. */
export function hasNoRoute(error: unknown): boolean {
  const isOurs = causesOf(error).some((cause) => cause instanceof ProxyError || cause instanceof InputError);
  return isOurs || NO_ROUTE.test(codeOf(error)) || explainCertificateFault(error, '') !== undefined;
}

export function explainCertificateFault(error: unknown, host: string): string | undefined {
  const code = codeOf(error);
  const fault = CERTIFICATE_FAULTS.find(([pattern]) => pattern.test(code))?.[1];
  const isOther = /CERT|SIGNATURE|^INVALID_(?:CA|PURPOSE)$/.test(code) && !code.startsWith('ERR_SSL');
  return fault || isOther ? `The certificate of ${host} ${fault ?? `is not valid (${code}).`}` : undefined;
}

export function explainProxyFault(error: unknown, url: URL): string | undefined {
  const causes = causesOf(error);
  const unusable = causes.find((cause) => cause instanceof InputError);
  if (unusable) return unusable.message;
  const proxy = proxyFor(url);
  if (!proxy) return undefined;
  const ours = causes.find((cause) => cause instanceof ProxyError);
  // `fetch` gives the status in words alone.
  const status =
    ours?.status ??
    Number(/Proxy (?:response|Authentication Required) \((\d+)\)/.exec(causes.map(messageOf).join())?.[1]);
  const [name, variable] = [`The proxy at ${proxy.host}`, proxyVariable(url)];
  if (status === 407)
    return `${name} wants a user name and password (407). Give the right ones in ${variable}.`;
  const advice = `Check ${variable}, or add ${url.hostname} to NO_PROXY.`;
  if (status) return `${name} did not connect to ${url.host} (${status}). ${advice}`;
  if (!ours && !NO_ROUTE.test(codeOf(error))) return undefined;
  return (
    explainCertificateFault(error, `the proxy at ${proxy.host}`) ?? `${name} could not be reached. ${advice}`
  );
}

/** How long a busy server asks us to wait. */
export function retryAfterMs(headers: Record<string, string | string[] | undefined>): number | undefined {
  const after = String(headers['retry-after'] ?? '');
  return [
    parseFloat(String(headers['retry-after-ms'])),
    after ? Number(after) * 1000 : NaN,
    Date.parse(after) - Date.now(),
  ].find((milliseconds) => milliseconds >= 0);
}

function causesOf(error: unknown): Error[] {
  return error instanceof Error ? [error, ...causesOf(error.cause)] : [];
}

function codeOf(error: unknown): string {
  const codes = causesOf(error).map((cause): unknown => (cause as NodeJS.ErrnoException).code);
  return codes.findLast((code) => typeof code === 'string') ?? '';
}
