// An entry with a URL, and the entry that reaches the same server through `weighbridge run --url`, as values.
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../shared/errors';
import { isObject } from '../../shared/protocol/tool';
import { maskUrl } from '../../shared/secrets';
import { NETWORK_VARIABLES } from '../../shared/servers/server-url';
import type { HostFacts, UrlForm } from './known/host-facts';
import { stringsOf } from './known/host-settings';
import { bridgeCommand, bridgeIn, type Bridge } from './wrapper';

export type Fields = Record<string, unknown>;
export type EntryFacts = Pick<HostFacts, 'variables' | 'urlEntries'>;

/** In the order in which they count. */
export const URL_KEYS = ['httpUrl', 'url', 'serverUrl'];
export const URL_VARIABLE = 'WEIGHBRIDGE_URL';
/** Holds, as JSON, the keys that cannot stay beside a command. So the entry alone is enough to unwrap it. */
export const SET_ASIDE = 'WEIGHBRIDGE_SET_ASIDE';

/** A server's address as an entry writes it, with its variables not filled in. */
export interface Address {
  url: string;
  headers: Record<string, string>;
  /** From a header's name to that of the host's variable which holds its value. */
  headerVariables: Record<string, string>;
  bearerVariable?: string;
}

export const urlKeyOf = (fields: Fields): string | undefined => URL_KEYS.find((key) => fields[key]);

export function addressOf(fields: Fields): Address {
  const bearer = fields.bearer_token_env_var;
  return {
    url: String(fields[urlKeyOf(fields) ?? 'url']),
    headers: { ...tableOf(fields.headers), ...tableOf(fields.http_headers) },
    headerVariables: tableOf(fields.env_http_headers),
    bearerVariable: typeof bearer === 'string' && bearer !== '' ? bearer : undefined,
  };
}

/** Undefined unless the command is our bridge, and has its URL. */
export function addressBehind(argv: string[], env: Record<string, string>): Address | undefined {
  const bridge = bridgeIn(argv);
  const url = bridge?.url ?? env[bridge?.urlVariable ?? ''];
  if (!bridge || url === undefined) return undefined;
  const address = { url, headers: { ...bridge.headers }, headerVariables: {} as Record<string, string> };
  for (const [header, name] of Object.entries(bridge.headerVariables)) {
    if (env[name] === undefined) address.headerVariables[header] = name;
    else address.headers[header] = env[name];
  }
  const token = env[bridge.bearerVariable ?? ''];
  if (token !== undefined) address.headers.Authorization = `Bearer ${token}`;
  return { ...address, bearerVariable: token === undefined ? bridge.bearerVariable : undefined };
}

/** The keys that go from an entry, and those that come in their place. */
export interface Replacement {
  remove: string[];
  add: Fields;
  /** Stays where it is, if the entry has one. */
  type?: string;
}

/** @throws InputError */
export function toBridged(fields: Fields, label: string, host: EntryFacts): Replacement {
  const { url, headers, headerVariables, bearerVariable } = addressOf(fields);
  const { form, passesOn, isOneList, notBesideCommand = [] } = host.urlEntries ?? {};
  const envKey = envKeyOf(host);
  const env = { ...networkOf(host), ...tableOf(fields[envKey]) };
  const bridge: Bridge = { headers: {}, headerVariables: { ...headerVariables }, bearerVariable };
  if (isPublic(url)) bridge.url = url;
  else env[(bridge.urlVariable = URL_VARIABLE)] = url;
  for (const [index, [header, value]] of Object.entries(headers).entries()) {
    // A number, because some hosts withhold a variable whose name sounds like a secret's.
    const name = `WEIGHBRIDGE_HEADER_${index + 1}`;
    if (header in headerVariables)
      throw new InputError(`it gives the header ${header} both a value and a variable`);
    env[name] = value;
    bridge.headerVariables[header] = name;
  }
  const aside = [...notBesideCommand, ...URL_KEYS, 'transportType'].filter(
    (key) => key in fields && key !== urlKeyOf(fields),
  );
  // The usual type would be the wrong transport for these.
  const keepsType = 'type' in fields ? fields.type === 'sse' : form?.type !== undefined;
  const kept = Object.fromEntries(
    [...aside, ...(keepsType ? ['type'] : [])].map((key) => [key, fields[key] ?? null]),
  );
  if (Object.keys(kept).length > 0) env[SET_ASIDE] = JSON.stringify(kept);
  const named = [...Object.values(headerVariables), ...(bearerVariable ? [bearerVariable] : [])];
  const [command, ...args] = bridgeCommand(label, bridge);
  return {
    remove: [...ADDRESS_KEYS, ...aside, ...commandKeysOf(host)],
    add: {
      ...(isOneList ? { command: [command, ...args] } : { command, args }),
      ...(Object.keys(env).length > 0 && { [envKey]: env }),
      ...(passesOn === 'named' && { env_vars: [...new Set([...named, ...NETWORK_VARIABLES])] }),
    },
    type: 'type' in fields ? (isOneList ? 'local' : 'stdio') : undefined,
  };
}

/** `form` is how the entry was written, if that is still known. @throws InputError */
export function toRemote(fields: Fields, host: EntryFacts, form = usualForm(fields, host)): Replacement {
  const envKey = envKeyOf(host);
  const env = tableOf(fields[envKey]);
  const argv = argvOf(fields);
  const [address, bridge] = [addressBehind(argv, env), bridgeIn(argv)];
  if (!address || !bridge) throw new InputError(`its "${envKey}" no longer has its URL`);
  const { url, headers, headerVariables, bearerVariable } = address;
  const ours = [
    bridge.urlVariable,
    bridge.bearerVariable,
    ...Object.values(bridge.headerVariables),
    SET_ASIDE,
  ];
  const { type = form.type, ...aside } = setAsideIn(env);
  const byName = host.urlEntries?.passesOn === 'named';
  const tables = byName
    ? { http_headers: headers, env_http_headers: headerVariables }
    : {
        headers: { ...headers, ...asReferences(address, host) },
        [envKey]: Object.fromEntries(
          Object.entries(env).filter(([name]) => ![...ours, ...NETWORK_VARIABLES].includes(name)),
        ),
      };
  return {
    // Where variables are passed on by name, a working folder is refused beside a URL.
    remove: [...commandKeysOf(host), ...(byName ? ['cwd'] : [])],
    add: {
      ...aside,
      [form.key]: url,
      ...Object.fromEntries(Object.entries(tables).filter(([, table]) => !isDeepStrictEqual(table, {}))),
      ...(byName && bearerVariable && { bearer_token_env_var: bearerVariable }),
    },
    type: typeof type === 'string' ? type : undefined,
  };
}

const ADDRESS_KEYS = [...URL_KEYS, 'headers', 'http_headers', 'env_http_headers', 'bearer_token_env_var'];

export const envKeyOf = (host: EntryFacts): string => (host.urlEntries?.isOneList ? 'environment' : 'env');
const commandKeysOf = (host: EntryFacts): string[] => ['command', 'args', envKeyOf(host), 'env_vars'];

export const argvOf = ({ command, args }: Fields): string[] => stringsOf([command, args].flat());

function usualForm(fields: Fields, { urlEntries }: EntryFacts): UrlForm {
  return urlEntries?.form ?? { key: 'url', type: 'type' in fields ? 'http' : undefined };
}

/** Fit for a command line, which anyone can read. A host would fill in a variable there too. */
const isPublic = (url: string): boolean => !/[?#@$%{]/.test(url) && maskUrl(url) === url;

/** What a host that starts servers in a bare environment must give the bridge, so that it reaches what we did. */
function networkOf(host: EntryFacts): Record<string, string> {
  const { passesOn } = host.urlEntries ?? {};
  if (passesOn === 'all' || passesOn === 'named') return {};
  return Object.fromEntries(
    NETWORK_VARIABLES.filter((name) => process.env[name]).map((name) => {
      const value = passesOn === 'referenced' ? referenceTo(name, host) : process.env[name]!;
      if (/_proxy$/i.test(name) && value.includes('@'))
        throw new InputError(`its host may not pass ${name} on, and the password in it is not ours to copy`);
      return [name, value];
    }),
  );
}

/** With an empty default where the host has them, since it would otherwise pass the reference on as text. */
function referenceTo(name: string, { variables }: EntryFacts): string {
  if (variables.includes('plain-braces')) return `{env:${name}}`;
  if (variables.includes('braces')) return `\${${name}:-}`;
  if (variables.includes('env')) return `\${env:${name}}`;
  throw new InputError(`its host cannot fill in the variable ${name}`);
}

/** For a bridge that was written by hand, and names variables of the host's own environment. */
function asReferences({ headerVariables, bearerVariable }: Address, host: EntryFacts): Fields {
  return {
    ...Object.fromEntries(
      Object.entries(headerVariables).map(([key, name]) => [key, referenceTo(name, host)]),
    ),
    ...(bearerVariable && { Authorization: `Bearer ${referenceTo(bearerVariable, host)}` }),
  };
}

/** @throws InputError */
export function setAsideIn(env: Record<string, string>): Fields {
  try {
    return { ...(JSON.parse(env[SET_ASIDE] ?? '{}') as Fields) };
  } catch {
    throw new InputError(`its ${SET_ASIDE} is no longer JSON`);
  }
}

export function tableOf(table: unknown): Record<string, string> {
  const entries = Object.entries(isObject(table) ? table : {}).filter(([, value]) => value !== null);
  return Object.fromEntries(entries.map(([name, value]) => [name, String(value)]));
}
