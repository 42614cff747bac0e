import { constants } from 'node:os';
import type { Writable } from 'node:stream';
import type { Command } from 'commander';
import { launchHint } from '../../shared/measure/known-causes';
import { refuseInstaller } from '../../shared/servers/paste/installers';
import { revealInvisible } from '../../shared/text/invisible';
import { setHomeFolder } from '../files/paths';
import { giveBack } from '../proxy/held-back';
import type { Exit } from '../proxy/process-tree';
import { startStdioRelay } from '../proxy/stdio-relay';
import { within } from '../proxy/within';

export interface RunFlags {
  label?: string;
  home?: string;
  redact: boolean;
  bodies: boolean;
  url?: string;
  urlEnv?: string;
  header?: string[];
  headerEnv?: string[];
  bearerEnv?: string;
}

export const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT'] as const;
/** The whole stop ladder. Past it, only a host that has stopped reading can be holding us. */
const STOP_LIMIT_MS = 6000;
export const SEAL_LIMIT_MS = 30_000;
export const SIGNALLED_SEAL_LIMIT_MS = 1000;

/** `runUrl` is given, not imported, so that the bundle that starts a stdio server holds no HTTP. */
export function declareRun(program: Command, runUrl: (flags: RunFlags) => Promise<unknown>): void {
  const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
  program
    .command('run')
    .summary('stand between a host and a server, and record the session')
    .description(
      'Starts a stdio server and passes its input, output, signals and exit status through unchanged, ' +
        "while recording. Put it in front of the server's command in a host's config. " +
        'With --url, it speaks stdio to the host and HTTP to a remote server.',
    )
    .usage('[options] (-- <command...> | --url <url>)')
    .argument('[command...]', 'the server and its arguments')
    .option('--url <url>', 'relay to a server over HTTP')
    .option('--url-env <VARIABLE>', 'the same, with the URL in this variable')
    .option('--header <NAME: VALUE>', 'send this header with every request (repeatable)', repeated)
    .option('--header-env <NAME=VARIABLE>', 'the same, with the value in this variable', repeated)
    .option('--bearer-env <VARIABLE>', 'send the bearer token in this variable')
    .option('--label <label>', "the session's name (default: the package, script, program or URL)")
    .option('--home <dir>', 'record under this folder, in place of WEIGHBRIDGE_HOME')
    .option('--no-redact', 'store secrets unmasked')
    .option('--no-bodies', 'store sizes, handshakes and listings, but no other message bodies')
    .passThroughOptions()
    .addHelpText(
      'after',
      '\nExample:\n  weighbridge run --label files -- npx -y @modelcontextprotocol/server-filesystem .' +
        '\n  weighbridge run --url https://mcp.example.com/mcp --header-env X-Api-Key=EXAMPLE_KEY',
    )
    .action(async (words: string[], flags: RunFlags, command: Command) => {
      const servers = [words[0], flags.url, flags.urlEnv].filter((given) => given !== undefined);
      if (servers.length === 0) command.error("error: missing required argument 'command', or --url");
      if (servers.length > 1) command.error('error: give only one of -- COMMAND, --url and --url-env');
      if (words.length === 0) return void (await runUrl(flags));
      if (flags.header ?? flags.headerEnv ?? flags.bearerEnv)
        command.error('error: headers apply to a URL, not to a command');
      refuseInstaller(words);
      await run(words, flags);
    });
}

async function run(words: string[], { home, ...flags }: RunFlags): Promise<void> {
  if (home) setHomeFolder(home);
  const { command, env: baseEnv, held } = giveBack(words, process.env);
  // Only a value that is named survives the launch, which takes an inherited one for the wrapper's own.
  const { ELECTRON_RUN_AS_NODE } = held;
  const env: Record<string, string> = ELECTRON_RUN_AS_NODE === undefined ? {} : { ELECTRON_RUN_AS_NODE };
  // Listening comes first: a signal between the launch and its guard would orphan the server.
  const signalled = new Promise<NodeJS.Signals>((resolve) => {
    for (const signal of SIGNALS) {
      process.on(signal, () => {
        relay.stop(signal);
        relay.recorder.flush();
        resolve(signal);
      });
    }
  });
  const relay = startStdioRelay(
    { kind: 'stdio', command, env },
    { ...flags, origin: 'run', baseEnv, onWarning: warn },
    { input: process.stdin, output: process.stdout, errors: process.stderr },
  );

  /** Waits for as long as it takes, unless a signal has come. */
  const patiently = (work: Promise<unknown>, limit: number): Promise<boolean> =>
    Promise.race([work.then(() => true), signalled.then(() => within(limit, work))]);

  if (await patiently(relay.ended, STOP_LIMIT_MS)) {
    const exit = await relay.ended;
    if (exit.error) warn([exit.error, launchHint(exit.error, command)].join(' ').trim());
    const sealed = within(SEAL_LIMIT_MS, relay.recorder.close());
    const finished = Promise.all([sealed, written(process.stdout), written(process.stderr)]);
    if ((await patiently(finished, SIGNALLED_SEAL_LIMIT_MS)) && (await sealed)) process.exit(statusOf(exit));
    warn('Gave up waiting for the disk or the host. The end of this session may be missing.');
  } else {
    const text = 'The host had stopped reading, so the last output of the server was not delivered.';
    relay.recorder.append({ type: 'note', level: 'warning', text });
    await within(SIGNALLED_SEAL_LIMIT_MS, relay.recorder.close());
  }
  await dieOf(signalled);
}

/** `process.exit` would wait for a recorder that is stuck on the disk. */
export async function dieOf(signalled: Promise<NodeJS.Signals>): Promise<void> {
  const signal = await Promise.race([signalled, Promise.resolve('SIGTERM' as const)]);
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
}

export function warn(text: string): void {
  process.stderr.write(`weighbridge: ${revealInvisible(text)}\n`);
}

export function written(stream: Writable): Promise<unknown> {
  stream.on('error', () => {});
  if (stream.writableLength === 0) return Promise.resolve();
  return new Promise((resolve) => {
    stream.once('error', resolve);
    if (stream.writableEnded) stream.once('finish', resolve);
    else stream.write('', resolve);
  });
}

function statusOf({ code, signal, error }: Exit): number {
  if (error) return 127;
  return code ?? 128 + constants.signals[signal as NodeJS.Signals];
}
