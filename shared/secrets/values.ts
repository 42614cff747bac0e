import { MIN_SECRET_LENGTH } from './known-values';
import { findNamedValues } from './named-values';
import { AUTH_SCHEMES, isSecretName } from './names';
import { findKeyShapes } from './shapes';

export interface SecretSources {
  env?: Readonly<Record<string, string | undefined>>;
  command?: readonly string[];
  headers?: Readonly<Record<string, string | undefined>>;
  url?: string;
}

const AUTH_SCHEME = new RegExp(`^(?:${AUTH_SCHEMES}) +`, 'i');
/** Outside variables and headers these words mean other things, as do `PWD` and `OLDPWD`. */
const SECRET_FIELD = /^(?:(?:set-)?cookie|\w+_(?:pass|pat)|(?:db|mysql)_pwd)$/i;
const ASSIGNMENT = /^(?:--?[\w-]+=(?=[\w-]+[=:]))?([\w.-]+)(?:=|: *)(.+)$/s;
const URL_PASSWORD = /:\/\/[^\s:/?#]{0,256}:([^\s/?#]{1,256})@/g;
const URL_PARAMETER = /[?&#]([\w.-]+)=([^&#\s]+)/g;

/** The values to mask wherever they turn up. */
export function secretValuesOf({ env = {}, command = [], headers = {}, url = '' }: SecretSources): string[] {
  const values = urlSecrets(url);
  for (const [name, value = ''] of [...Object.entries(env), ...Object.entries(headers)]) {
    if (isSecretField(name)) values.push(value.replace(AUTH_SCHEME, ''));
    values.push(...urlSecrets(value), ...embeddedSecrets(value));
  }
  command.forEach((word, index) =>
    values.push(secretInArgument(command, index), ...urlSecrets(word), ...embeddedSecrets(word)),
  );
  return [...new Set(values.map((value) => value.trim()))].filter(
    (value) => value.length >= MIN_SECRET_LENGTH,
  );
}

/** The end of an argument that is secret by its name: `--token X`, `--token=X`, `TOKEN=X` or `X-Api-Key: X`. */
export function secretInArgument(command: readonly string[], index: number): string {
  const word = command[index] ?? '';
  const flag = command[index - 1] ?? '';
  if (/^--?[\w-]+$/.test(flag) && isSecretName(flag) && !word.startsWith('--')) return word;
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
  const parameters = [...text.matchAll(URL_PARAMETER)].filter(([, name]) => isSecretName(name!));
  return [...passwords, ...parameters.map(([, , value]) => value!)].flatMap((value) => [
    value,
    decoded(value),
  ]);
}

function decoded(value: string): string {
  try {
    return decodeURIComponent(value);
  } catch {
    return value;
  }
}
