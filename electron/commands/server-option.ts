import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { InputError } from '../../shared/errors';
import { parseHeader } from '../../shared/servers/header-lines';
import { refuseInstaller } from '../../shared/servers/paste/installers';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { parseServerUrl, withScheme } from '../../shared/servers/server-url';
import { resolveSavedServer, savedLabel } from '../settings/saved-servers';
import { allowEnvironmentToken } from '../sign-in/credentials';

export interface ServerOptions {
  env?: string[];
  cwd?: string;
  url?: string;
  header?: string[];
  server?: string;
  demo?: boolean;
  demoVersion?: string;
}

export interface ChosenServer {
  spec: ServerSpec;
  label?: string;
}

/** Commander's parser for an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The options that name a server. The command declares the argument that takes the words after `--`. */
export function addServerOptions(command: Command): Command {
  return command
    .option('--env <NAME=VALUE>', "set a variable in the server's environment (repeatable)", collect)
    .option('--cwd <folder>', "the server's working folder")
    .option('--url <url>', 'connect to a server over HTTP', withScheme)
    .option('--header <NAME: VALUE>', 'send this header with every request (repeatable)', collect)
    .option('--server <name>', 'use a server that was saved in the window')
    .option('--demo', 'use the built-in demo server')
    .addOption(
      new Option('--demo-version <version>', 'use that version of the demo server').choices(['1', '2']),
    );
}

/** Undefined when no server was named. */
export function resolveServer(options: ServerOptions, commandWords: string[]): ChosenServer | undefined {
  const isDemo = options.demo === true || options.demoVersion !== undefined;
  const hasCommand = commandWords.length > 0;
  if (
    [isDemo, hasCommand, options.url !== undefined, options.server !== undefined].filter(Boolean).length > 1
  ) {
    throw new InputError(
      'More than one server is named. Give only one of -- COMMAND, --url, --server and --demo.',
    );
  }
  if (options.header && (hasCommand || isDemo)) throw misplacedHeader();
  if (hasCommand) {
    refuseInstaller(commandWords);
    const env = Object.fromEntries((options.env ?? []).map(parseVariable));
    const folder = options.cwd === undefined ? {} : { cwd: resolve(options.cwd) };
    return { spec: { kind: 'stdio', command: commandWords, env, ...folder } };
  }
  if (options.env !== undefined || options.cwd !== undefined) {
    throw new InputError('--env and --cwd apply to a command. Give one after --, or leave them out.');
  }
  if (isDemo) return { spec: { kind: 'demo', version: options.demoVersion === '2' ? 2 : 1 } };
  const headers = headersOf(options);
  if (options.url !== undefined) {
    allowEnvironmentToken(parseServerUrl(options.url));
    return { spec: { kind: 'http', url: options.url, headers } };
  }
  const spec = options.server === undefined ? undefined : resolveSavedServer(options.server, headers);
  if (options.header && spec?.kind !== 'http') throw misplacedHeader();
  return spec && { spec, label: savedLabel(options.server!) };
}

export function headersOf({ header = [] }: ServerOptions): Record<string, string> {
  return Object.fromEntries(header.map((text) => parseHeader(text, 'A --header')));
}

function misplacedHeader(): InputError {
  return new InputError('--header applies to a URL. Give one with --url, or leave it out.');
}

export function parseVariable(text: string): [string, string] {
  const equals = text.indexOf('=');
  // The text may be a secret, so it is not repeated.
  if (equals < 1) throw new InputError('--env takes NAME=VALUE, such as --env LOG_LEVEL=debug.');
  return [text.slice(0, equals), text.slice(equals + 1)];
}
