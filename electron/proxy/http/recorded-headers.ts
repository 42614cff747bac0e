import { createHash } from 'node:crypto';
import type { HttpRecord } from '../../../shared/recording/records';
import { secretValuesOf } from '../../../shared/secrets';

export type HttpHeaders = Readonly<Record<string, string | string[] | number | undefined>>;
export type PlainHeaders = Record<string, string | undefined>;

export const SESSION_HEADER = 'mcp-session-id';
/** `Mcp-Name` and `Mcp-Param-*` repeat arguments, so they are not here. */
const HARMLESS = [
  'accept',
  'accept-encoding',
  'allow',
  'cache-control',
  'content-encoding',
  'content-length',
  'content-type',
  'mcp-method',
  'mcp-protocol-version',
  'retry-after',
  'server',
  'user-agent',
];
/** Not worth naming in every record. */
const ROUTINE = ['connection', 'date', 'host', 'keep-alive', 'transfer-encoding'];
/** A challenge's other parameters are free text, which may quote the token. */
const CHALLENGE_PARTS = /^[\w-]+(?=\s|,|$)|\b(?:error|scope)=(?:"[^"]*"|[^\s,"]+)/g;
const MAX_WITHHELD_NAMES = 40;
const MAX_RECORDED_LENGTH = 256;
const ID_LIKE_LENGTH = 16;

export function plainHeaders(headers: HttpHeaders): PlainHeaders {
  const given = Object.entries(headers).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name.toLowerCase(), [value].flat().join(', ')]));
}

export function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

export function recordedHeaders(headers: PlainHeaders): Pick<HttpRecord, 'headers' | 'withheld'> {
  const kept: Record<string, string> = {};
  for (const name of HARMLESS) if (headers[name]) kept[name] = headers[name].slice(0, MAX_RECORDED_LENGTH);
  if (headers[SESSION_HEADER]) kept[SESSION_HEADER] = digest(headers[SESSION_HEADER]);
  const challenge = headers['www-authenticate']?.match(CHALLENGE_PARTS)?.join(' ');
  if (challenge) kept['www-authenticate'] = challenge.slice(0, MAX_RECORDED_LENGTH);
  const withheld = Object.keys(headers)
    .filter((name) => !Object.hasOwn(kept, name) && !ROUTINE.includes(name))
    .slice(0, MAX_WITHHELD_NAMES)
    .map((name) => name.slice(0, MAX_RECORDED_LENGTH));
  return { headers: kept, withheld: withheld.length > 0 ? withheld : undefined };
}

/** Keys and session ids travel in queries and in long segments. */
export function recordedPath(target: string): string {
  const [path = ''] = target.split('?', 1);
  const segments = path
    .split('/')
    .map((part) => (part.length >= ID_LIKE_LENGTH && /\d/.test(part) ? '*' : part));
  return segments.join('/').slice(0, MAX_RECORDED_LENGTH) + (path === target ? '' : '?*');
}

/** What must be masked if it turns up in a body. */
export function credentialsIn(headers: PlainHeaders, target = ''): string[] {
  const cookies = headers.cookie?.split(';').map((pair) => pair.slice(pair.indexOf('=') + 1).trim()) ?? [];
  const [, scheme, token = ''] = /^(\S+) +(\S+)$/.exec(headers.authorization ?? '') ?? [];
  const login = scheme?.toLowerCase() === 'basic' ? Buffer.from(token, 'base64').toString() : '';
  return [
    ...secretValuesOf({ headers, url: `http://host${target}` }),
    ...cookies,
    token,
    login.slice(login.indexOf(':') + 1),
    headers[SESSION_HEADER] ?? '',
  ];
}
