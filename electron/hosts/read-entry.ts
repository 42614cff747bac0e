import { z } from 'zod';
import { messageOf } from '../../shared/errors';
import type { FoundServer } from '../../shared/hosts/found-servers';
import { isObject } from '../../shared/protocol/tool';
import { maskCommand, maskUrl, secretValuesOf } from '../../shared/secrets';
import { formatCommandLine, parseEnvLines } from '../../shared/servers/command-line';
import type { HttpSpec, ServerSpec, StdioSpec } from '../../shared/servers/server-spec';
import { readTextFile } from '../files/read-text-file';
import { addressBehind, addressOf, tableOf, type Address } from './bridged-entry';
import { NESTING_KEYS } from './known-hosts';
import { Variables, type Scope } from './variables';
import { unwrapCommand } from './wrapper';

export interface Entry extends Omit<FoundServer, 'id' | 'name' | 'project' | 'held'> {
  /** With variables filled in and without our wrapper. Launch it only if `problem` is null. */
  spec: ServerSpec;
  /** As the file has them, with our wrapper if it is watched. Null for a bare URL or a malformed entry. */
  raw: { command: string; args: string[] } | null;
}

const Word = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const Words = z.array(Word).nullish();
const Table = z.record(z.string(), Word.nullable()).nullish();
const Text = z.string().nullish();

const FieldsSchema = z.object({
  type: Text,
  command: z
    .union([z.string(), z.array(Word), z.object({ path: z.string(), args: Words, env: Table })])
    .nullish(),
  args: Words,
  env: Table,
  environment: Table,
  envFile: Text,
  env_vars: z
    .array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]))
    .nullish(),
  cwd: Text,
  url: Text,
  httpUrl: Text,
  serverUrl: Text,
  headers: Table,
  http_headers: Table,
  env_http_headers: Table,
  bearer_token_env_var: Text,
});
type Fields = z.infer<typeof FieldsSchema>;

const SHAPES: Record<string, string> = {
  args: 'a list of strings',
  env_vars: 'a list of names',
  env: 'names with strings as values',
  environment: 'names with strings as values',
  headers: 'names with strings as values',
  http_headers: 'names with strings as values',
  env_http_headers: 'names with strings as values',
};

/** Whether it says how to reach a server, where no key above it tells. */
export function isEntry(value: unknown): value is Record<string, unknown> {
  if (!isObject(value)) return false;
  const { command, url, httpUrl, serverUrl } = value;
  return [isObject(command) ? command.path : [command].flat<unknown[]>()[0], url, httpUrl, serverUrl].some(
    (field) => typeof field === 'string',
  );
}

/** Never throws: what is wrong with the entry is its `problem`. */
export function readEntry(value: unknown, scope: Scope): Entry {
  if (!isObject(value))
    return unusable('This entry is not an object. Give it a "command" or a "url".', false);
  const disabled = value.disabled === true || value.enabled === false;
  const parsed = FieldsSchema.safeParse(NESTING_KEYS.map((key) => value[key]).find(isObject) ?? value);
  if (!parsed.success) {
    const field = String(parsed.error.issues[0]!.path[0]);
    return unusable(`Its "${field}" should be ${SHAPES[field] ?? 'a string'}. Correct the entry.`, disabled);
  }
  const fields = parsed.data;
  const variables = new Variables(scope);
  const url = fields.httpUrl || fields.url || fields.serverUrl;
  const isRemote = url && (!fields.command || /http|sse|ws|remote/i.test(fields.type ?? ''));
  const read = isRemote
    ? readHttp(addressOf(fields), variables)
    : readCommand(fields, variables, scope.project);
  if (read) return { ...read, disabled, problem: variables.problem };
  return unusable(
    'settings' in value || value.source === 'extension'
      ? 'An extension of the host starts this server, so the config does not have its command.'
      : 'It has neither a "command" nor a "url". Add one.',
    disabled,
  );
}

type Reading = Omit<Entry, 'disabled' | 'problem'>;

function readCommand(fields: Fields, variables: Variables, project: string | null): Reading | undefined {
  const { path, args, env } = launchIn(fields);
  if (!path) return undefined;
  const raw = { command: path, args: args ?? [] };
  const written = [raw.command, ...raw.args];
  const address = addressBehind(written, tableOf(env));
  if (address) return { ...readHttp(address, variables), watched: true, raw };
  const original = unwrapCommand(written);
  const own = original ?? written;
  const cwd = fields.cwd ? variables.path(fields.cwd) : project;
  const passedOn = Object.fromEntries((fields.env_vars ?? []).map((name) => [name, name]));
  const ownEnv = {
    ...mapValues(passedOn, (name) => variables.optional(name)),
    ...readEnvFile(fields.envFile, variables),
    ...mapValues(env, (text) => variables.expand(text)),
  };
  const spec: StdioSpec = {
    kind: 'stdio',
    command: own.flatMap((word) => variables.words(word, ownEnv)),
    env: ownEnv,
    ...(cwd !== null && { cwd }),
  };
  // Shown unexpanded, so that no variable's value appears.
  const target = formatCommandLine(maskCommand(own, secretValuesOf({ env: spec.env })));
  return { transport: 'stdio', target, watched: original !== undefined, spec, raw };
}

function launchIn({
  command,
  args,
  env,
  environment,
}: Fields): Pick<Fields, 'args' | 'env'> & { path?: string | null } {
  if (Array.isArray(command)) return { path: command[0], args: command.slice(1), env: environment ?? env };
  return isObject(command) ? command : { path: command, args, env: env ?? environment };
}

function readHttp({ url, headers, headerVariables, bearerVariable }: Address, variables: Variables): Reading {
  const bearer = bearerVariable && variables.required(bearerVariable);
  const spec: HttpSpec = {
    kind: 'http',
    url: variables.expand(url),
    headers: {
      ...mapValues(headers, (text) => variables.expand(text)),
      ...mapValues(headerVariables, (name) => variables.optional(name)),
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
    },
  };
  if (!/^https?:\/\//i.test(spec.url)) {
    variables.refuse(
      'Its URL does not start with http:// or https://, and Weighbridge speaks only stdio and HTTP.',
    );
  }
  return { transport: 'http', target: maskUrl(url), watched: false, spec, raw: null };
}

function readEnvFile(path: Fields['envFile'], variables: Variables): Record<string, string> | undefined {
  try {
    return path ? parseEnvLines(readTextFile(variables.path(path))) : undefined;
  } catch (error) {
    return variables.refuse(`Its envFile cannot be used. ${messageOf(error)}`);
  }
}

function mapValues(table: Fields['env'], map: (text: string) => string | undefined): Record<string, string> {
  return Object.fromEntries(
    Object.entries(table ?? {}).flatMap(([name, text]) => {
      const value = text === null ? undefined : map(text);
      return value === undefined ? [] : [[name, value]];
    }),
  );
}

function unusable(problem: string, disabled: boolean): Entry {
  const spec: StdioSpec = { kind: 'stdio', command: [''], env: {} };
  return { transport: 'stdio', target: '', watched: false, disabled, problem, spec, raw: null };
}
