import { createScanner } from 'jsonc-parser';
import { InputError, messageOf } from '../../shared/errors';
import { isObject } from '../../shared/protocol/tool';
import { isWholePath, onlyCommand, parseCommandLine, parseCommands } from '../../shared/servers/command-line';
import { defaultLabel } from '../../shared/servers/label';
import { readInstallLink } from '../../shared/servers/paste/install-links';
import {
  isInstaller,
  readInstaller,
  refuseInstaller,
  type Installed,
} from '../../shared/servers/paste/installers';
import { piecesOf, type Piece } from '../../shared/servers/paste/pieces';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { withScheme } from '../../shared/servers/server-url';
import { parseConfig } from './config-document';
import { thisSystem } from './known-hosts';
import type { System } from './known/host-facts';
import { COMMON_VARIABLES, entriesOf, hostOfContent } from './read-config';
import { isEntry, readEntry } from './read-entry';
import { Variables, type Scope } from './variables';

interface PastedServer {
  name: string;
  spec: ServerSpec;
  problem: string | null;
}

const NAME = 'The snippet';
/** As in `claude mcp list`, which READMEs put beside the line that adds. */
const HOUSEKEEPING = /^\S+ mcp (?:list|get|login|remove)\b|^\/mcp\b(?![/.-])/;

/** The servers in a piece of a README or of a host's config. Nothing is started, fetched or written. */
export function readSnippet(text: string, given: Partial<System> = {}): PastedServer[] {
  if (!text.trim()) throw new InputError(`${NAME} is empty. Paste a server's command, URL or config.`);
  const scope: Scope = { ...thisSystem(), ...given, variables: COMMON_VARIABLES, project: null };
  const pieces = piecesOf(text);
  const failures: InputError[] = [];
  const attempt = (read: () => PastedServer[]): PastedServer[] => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push(error);
      return [];
    }
  };
  // Scripts are read as one, since a variable may be set in one block and used in the next.
  const scripts = pieces.filter(({ kind }) => kind === 'script').map((piece) => piece.text);
  const servers = [
    ...pieces.flatMap((piece) => attempt(() => readPiece(piece, scope))),
    ...(scripts.length > 0 ? attempt(() => readScript(scripts.join('\n'), scope)) : []),
  ];
  if (servers.length === 0) throw failures[0] ?? noServer();
  // A README gives the same server once for each host.
  return [...new Map(servers.map((server) => [JSON.stringify(server), server])).values()].map(vetted);
}

function readPiece({ kind, text }: Piece, scope: Scope): PastedServer[] {
  if (kind === 'script') return [];
  if (kind === 'yaml')
    throw new InputError(`${NAME} is YAML, which is not read. Paste the server's JSON, or its command.`);
  if (kind === 'link') return readInstalled(readInstallLink(text), scope, 'The config in that install link');
  if (kind === 'url') return readInstalled({ entry: { url: text } }, scope);
  return readRoot(kind === 'toml' ? parseConfig(text, 'toml', NAME) : parseJson(text, NAME), scope);
}

function readScript(text: string, scope: Scope): PastedServer[] {
  const unfilled = new Map<string, string>();
  const lookUp = (name: string): string => {
    const variables = new Variables(scope);
    const value = /^(?:PWD$|\()/.test(name)
      ? variables.refuse(`Only a terminal can fill in $${name}. Write the value in its place.`)
      : variables.required(name);
    if (variables.problem) unfilled.set(`$${name}`, variables.problem);
    return value ?? `$${name}`;
  };
  const commands = parseCommands(text, lookUp).filter(({ command }) => !HOUSEKEEPING.test(command.join(' ')));
  const isAllInstallers = commands.length > 1 && commands.every(({ command }) => isInstaller(command));
  return (isAllInstallers ? commands : [onlyCommand(commands)]).flatMap(({ command, env, cwd }) => {
    const installed = readInstaller(command);
    const words = [...command, ...Object.values(env), cwd ?? ''].join(' ');
    const lacking = [...unfilled].find(([written]) => words.includes(written))?.[1];
    const started: ServerSpec = { kind: 'stdio', command, env: {} };
    const servers = installed
      ? readInstalled(installed, { ...scope, env: { ...scope.env, ...env } }, "The installer's JSON")
      : [{ name: defaultLabel({ ...started, cwd }), spec: started, problem: null }];
    return servers.map(({ name, spec, problem }) => ({
      name,
      spec: spec.kind === 'stdio' ? { ...(cwd && { cwd }), ...spec, env: { ...env, ...spec.env } } : spec,
      problem: lacking ?? problem,
    }));
  });
}

function readInstalled({ name, entry }: Installed, scope: Scope, source = NAME): PastedServer[] {
  const root = typeof entry === 'string' ? parseJson(entry, source) : entry;
  // Some of VS Code's links keep the entry beside its name.
  const flat = isEntry(root.config) ? { ...root, ...root.config } : root;
  return readRoot(isEntry(flat) && name ? { ...flat, name } : flat, scope);
}

/** A whole config, the inside of one, named entries or a bare one. */
function readRoot(root: Record<string, unknown>, scope: Scope): PastedServer[] {
  const read = (name: unknown, value: unknown, project: string | null = null): PastedServer => {
    // opencode's entry is known by its type, even without its config around it.
    const isTyped =
      isObject(value) && (value.type === 'local' || value.type === 'remote') && !('args' in value);
    const host = hostOfContent(isTyped ? { mcp: { value } } : root);
    const variables = host?.variables ?? COMMON_VARIABLES;
    const { spec, problem } = readEntry(asMeant(value), { ...scope, variables, project });
    return { name: typeof name === 'string' ? name : defaultLabel(spec), spec, problem };
  };
  if (isEntry(root)) return [read(root.name, root)];
  const list = Object.values(root).find((value) => Array.isArray(value) && value.some(isEntry));
  if (Array.isArray(list)) return list.filter(isEntry).map((entry) => read(entry.name, entry));
  const entries = entriesOf(root, NAME, true);
  if (entries.length === 0) throw noServer();
  return entries.map(({ jsonPath, value, project }) => read(jsonPath.at(-1), value, project));
}

/** With a scheme for its address, and split into words if its program is a whole command line, as Cursor allows. */
function asMeant(entry: unknown): unknown {
  if (!isObject(entry)) return entry;
  if (typeof entry.url === 'string') return { ...entry, url: withScheme(entry.url) };
  const [line, ...args] = [entry.command, entry.args ?? []].flat();
  if (typeof line !== 'string' || args.length > 0 || !/^[^\s/\\]+ /.test(line)) return entry;
  // A host's variables are kept for `readEntry`.
  const { command, env } = parseCommandLine(line.replaceAll('$', '\\$'));
  const own = entry.env ?? entry.environment;
  return {
    ...entry,
    command: command[0],
    args: command.slice(1),
    env: { ...env, ...(isObject(own) && own) },
  };
}

function vetted(server: PastedServer): PastedServer {
  const { spec } = server;
  if (spec.kind !== 'stdio' || server.problem !== null) return server;
  try {
    refuseInstaller(spec.command);
  } catch (error) {
    return { ...server, problem: messageOf(error) };
  }
  if (spec.cwd === undefined || isWholePath(spec.cwd)) return server;
  return {
    ...server,
    problem: `The paste does not say where the folder ${spec.cwd} is. Give its whole path.`,
  };
}

function parseJson(pasted: string, source: string): Record<string, unknown> {
  const parse = (json: string): Record<string, unknown> => {
    // What is left out is often a line of dots.
    const text = json
      .replace(/^[ \t]*(?:\.{3}|…),?[ \t]*$/gm, '')
      .trimEnd()
      .replace(/,$/, '');
    const scanner = createScanner(text, true);
    scanner.scan();
    return parseConfig(text[scanner.getTokenOffset()] === '"' ? `{${text}\n}` : text, 'json', source);
  };
  try {
    return parse(pasted);
  } catch {
    // A web page curls quotes and indents with hard spaces. In JSON that parses, they are meant.
    return parse(pasted.replace(/[“”]/g, '"').replaceAll('\u00A0', ' '));
  }
}

function noServer(): InputError {
  return new InputError(
    `${NAME} has no server in it. Paste a command, or an entry that has a "command" or a "url".`,
  );
}
