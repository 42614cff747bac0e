import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { execa } from 'execa';
import { ensureElectron } from '../../scripts/electron-runtime.mjs';
import { FailureError, InputError } from '../../shared/errors';
import { START_REQUEST_VARIABLE, type StartRequest } from '../../shared/ipc/start-request';
import { pathOfArgument } from '../files/file-names';
import { assertSavedServerExists } from '../settings/saved-servers';
import { APP_ROOT, IS_PACKAGED } from '../files/paths';
import { adviceAfterAbort, adviceBeforeStart } from '../files/sandbox-advice';
import { addServerOptions, resolveServer, type ServerOptions } from './server-option';

const EXAMPLES = `
Examples:
  weighbridge
  weighbridge --demo
  weighbridge session.wbrec
  weighbridge -- npx -y @modelcontextprotocol/server-memory`;

const STDERR_TAIL_CHARACTERS = 2000;

export function register(program: Command): void {
  const command = program
    .command('open', { isDefault: true })
    .description('open the window, on a recording or a baseline, or connected to a server (the default)')
    .usage('[FILE | [options] -- COMMAND...]')
    .argument('[words...]', "a recording or a baseline, or after -- the server's command");
  addServerOptions(command)
    .addHelpText('after', EXAMPLES)
    .action((words: string[], options: ServerOptions) => openWindow(requestFor(words, options)));
  // Before the options are read, or a mistyped command's would be blamed.
  program.hook('preSubcommand', (_, chosen) => {
    const [word = ''] = process.argv.slice(2);
    if (chosen === command && word !== 'open' && /^\w[\w-]*$/.test(word)) assertExists(word);
  });
}

function requestFor(words: string[], options: ServerOptions): StartRequest {
  const namesServer = Object.keys(options).length > 0;
  // Commander drops the `--` that tells a command from a file.
  if (words.length > 0 && !process.argv.includes('--')) {
    if (namesServer) throw new InputError(`Put -- before the server's command, as in: -- ${words[0]} …`);
    return { file: fileNamedBy(words.map(pathOfArgument)) };
  }
  if (options.server !== undefined && Object.keys(options).length === 1 && words.length === 0) {
    // The window looks it up itself, since it has the keyring.
    assertSavedServerExists(options.server);
    return { savedServer: options.server };
  }
  const spec = resolveServer(options, words)?.spec;
  // A window that is already open has another working folder.
  return { spec: spec?.kind === 'stdio' ? { cwd: process.cwd(), ...spec } : spec };
}

function assertExists(word: string): void {
  if (!existsSync(word)) {
    throw new InputError(
      /[./\\]/.test(word)
        ? `${word} does not exist. Check the path.`
        : `"${word}" is neither a command nor a file. See weighbridge --help, or put -- before a server's command.`,
    );
  }
}

function fileNamedBy([word = '', ...rest]: string[]): string {
  assertExists(word);
  if (statSync(word).isDirectory())
    throw new InputError(`${word} is a folder. Name a recording or a baseline.`);
  if (rest.length > 0) throw new InputError("Name one file, or put -- before a server's command.");
  return resolve(word);
}

async function openWindow(request: StartRequest): Promise<void> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new InputError(
      'There is no display to open the window on. In a terminal, try: weighbridge probe --demo',
    );
  }
  const program = IS_PACKAGED ? process.execPath : await ensureElectron();
  // Chromium's sandbox refuses to run as root.
  const isRoot = process.getuid?.() === 0;
  const advice = isRoot ? undefined : adviceBeforeStart(program);
  if (advice) throw new FailureError(advice);
  const window = execa(program, [...(IS_PACKAGED ? [] : [APP_ROOT]), ...(isRoot ? ['--no-sandbox'] : [])], {
    env: { ELECTRON_RUN_AS_NODE: undefined, [START_REQUEST_VARIABLE]: JSON.stringify(request) },
    stdio: ['ignore', 'ignore', 'pipe'],
    buffer: false,
    reject: false,
    windowsHide: false,
  });
  // Chromium logs much that is harmless, so its words are shown only if it fails.
  let tail = '';
  window.stderr.on('data', (chunk: Buffer) => (tail = (tail + String(chunk)).slice(-STDERR_TAIL_CHARACTERS)));
  const { failed, signal, originalMessage } = await window;
  if (!failed || signal === 'SIGINT' || signal === 'SIGTERM') return;
  const cause = tail.trim().split('\n').slice(-2).join('\n') || originalMessage || signal;
  throw new FailureError(
    adviceAfterAbort(program, tail) ?? `The window failed: ${cause ?? 'it gave no reason.'}`,
  );
}
