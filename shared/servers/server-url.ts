import { InputError } from '../errors';
import { maskUrl } from '../secrets/mask';

const NEARBY_HOST =
  /^(?:(?:[\w.-]+\.)?localhost|[\w.-]+\.(?:local|internal)|(?:(?:0|10|127)\.\d+|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+|\[::1?\]|[\w-]+(?=:))(?::\d+)?(?:[/?]\S*)?$/i;
/** A name alone may be a file's, such as server.py, so it needs a port, a path or a well-known ending. */
const DISTANT_HOST =
  /^(?:[a-z\d-]+\.)+(?:(?:[a-z]{2,}|\d+)(?::\d+(?:[/?]\S*)?|[/?]\S*)|com|org|net|io|ai|dev)$/;

/** Gives an address its missing scheme: http on this machine or network, otherwise https. Other text stays. */
export function withScheme(text: string): string {
  if (NEARBY_HOST.test(text)) return `http://${text}`;
  return DISTANT_HOST.test(text) ? `https://${text}` : text;
}

/** The error never quotes the text, since it may hold a secret. */
export function parseServerUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url;
  throw new InputError('That is not an http:// or https:// URL. Write it as in http://localhost:3000/mcp.');
}

/** The host and the path, without any secret. */
export function labelOfUrl(text: string): string {
  if (!URL.canParse(text)) return 'server';
  const { host, pathname } = new URL(text);
  const path = maskUrl(`http://host${pathname}`).slice('http://host'.length);
  return `${host}${path.replace(/\*{3,}/g, '***').replace(/\/$/, '')}` || 'server';
}

/** These say whom to trust. */
export const AUTHORITY_VARIABLES = ['SSL_CERT_FILE', 'SSL_CERT_DIR', 'NODE_EXTRA_CA_CERTS'];

/** What decides whether a URL can be reached at all. */
export const NETWORK_VARIABLES = [
  ...['HTTPS_PROXY', 'HTTP_PROXY', 'ALL_PROXY', 'NO_PROXY'].flatMap((name) => [name, name.toLowerCase()]),
  ...AUTHORITY_VARIABLES,
];
