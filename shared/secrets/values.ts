import { MIN_SECRET_LENGTH } from './known-values';
import { findNamedValues } from './named-values';
import { AUTH_SCHEMES, isCookieName, isSecretName } from './names';
import { findKeyShapes } from './shapes';

export interface SecretSources {
  env?: Readonly<Record<string, string | undefined>>;
  command?: readonly string[];
  headers?: Readonly<Record<string, string | undefined>>;
  url?: string;
}

const AUTH_SCHEME = new RegExp(`^(?:${AUTH_SCHEMES}) +`, 'i');
/** Outside variables and headers these words mean other things, as do `PWD` and `OLDPWD`. */
const SECRET_FIELD = /^(?:(?:set-)?cookie|(?:[\w-]+[_-])?auth|\w+_(?:pass|pat)|(?:db|mysql)_pwd)$/i;
const ASSIGNMENT = /^(?:--?[\w-]+=(?=[\w-]+[=:]))?([\w.-]+)(?:=|: *)(.+)$/s;
const URL_PASSWORD = /:\/\/[^\s:/?#]{0,256}:([^\s/?#]{1,256})@/g;
const URL_PARAMETER = /[?&#]([\w.-]+)=([^&#\s]+)/g;
const SECRET_PARAMETER = /^(?:key|auth|sig|signature)$/i;
const URL_USER = /^\w+:\/\/([^\s:/?#@]+)@/;
/** Some hosted servers put the key in the path, where it is a long run of letters and digits. */
const OPAQUE_SEGMENT = /^(?=.*\d)(?=.*[a-z])(?:[\w=%-]*[a-z\d]{20}[\w=%-]*|[\da-f-]{36})$/i;
const MAX_SEGMENT_LENGTH = 512;

/** The values to mask wherever they turn up. */
export function secretValuesOf({ env = {}, command = [], headers = {}, url = '' }: SecretSources): string[] {
  const values = [...urlSecrets(url), ...unnamedUrlSecrets(url)];
  for (const [name, value = ''] of [...Object.entries(env), ...Object.entries(headers)]) {
    if (isSecretField(name)) values.push(value.replace(AUTH_SCHEME, ''));
    if (isCookieName(name)) values.push(...cookieValues(value));
    values.push(...urlSecrets(value), ...embeddedSecrets(value));
  }
  command.forEach((word, index) =>
    values.push(secretInArgument(command, index), ...urlSecrets(word), ...embeddedSecrets(word)),
  );
  return [...new Set(values.map((value) => value.trim()))].filter(
    (value) => value.length >= MIN_SECRET_LENGTH,
  );
}

/** The end of an argument that is secret by its name: `--token X`, `--token=X`, `TOKEN=X`, `X-Api-Key: X` or `--headers Authorization X`. */
export function secretInArgument(command: readonly string[], index: number): string {
  const word = command[index] ?? '';
  const flag = command[index - 1] ?? '';
  if (/^--?[\w-]+$/.test(flag) && isSecretName(flag) && !word.startsWith('--')) return word;
  if (/^--headers?$/.test(command[index - 2] ?? '') && /^[\w-]+$/.test(flag) && isSecretField(flag))
    return word.replace(AUTH_SCHEME, '');
  const [, flagName = '', flagValue = ''] = /^(--?[\w-]+)=(.+)$/s.exec(word) ?? [];
  if (isSecretName(flagName)) return flagValue;
  const [, name = '', value = ''] = ASSIGNMENT.exec(word) ?? [];
  return isSecretField(name) ? value.replace(AUTH_SCHEME, '') : '';
}

/** A variable or a header. */
export function isSecretField(name: string): boolean {
  return isSecretName(name) || SECRET_FIELD.test(name);
}

/** Inside a setting that is itself JSON, a connection string or a shell line. `$NAME` only refers to one. */
function embeddedSecrets(text: string): string[] {
  return [...findNamedValues(text, false), ...findKeyShapes(text)]
    .map(([start, end]) => text.slice(start, end).replace(AUTH_SCHEME, ''))
    .filter((value) => !value.startsWith('$'));
}

function urlSecrets(text: string): string[] {
  if (!text.includes('://')) return [];
  const passwords = Array.from(text.matchAll(URL_PASSWORD), ([, password]) => password!);
  const parameters = [...text.matchAll(URL_PARAMETER)].filter(
    ([, name]) => isSecretName(name!) || SECRET_PARAMETER.test(name!),
  );
  return [...passwords, ...parameters.map(([, , value]) => value!)].flatMap((value) => [
    value,
    decoded(value),
  ]);
}

/** In a server's own URL: a user without a password, and opaque parts of the path. */
function unnamedUrlSecrets(url: string): string[] {
  const segments = url.split(/[?#]/)[0]!.split('/').slice(3);
  const opaque = segments.filter((part) => OPAQUE_SEGMENT.test(part.slice(0, MAX_SEGMENT_LENGTH)));
  return [URL_USER.exec(url)?.[1] ?? '', ...opaque];
}

function cookieValues(cookies: string): string[] {
  return cookies.split(';').map((cookie) => cookie.slice(cookie.indexOf('=') + 1));
}

function decoded(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    return value;
  }
}
