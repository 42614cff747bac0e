import { constants } from 'node:os';
import type { Command } from 'commander';
import { InputError } from '../../shared/errors';
import { parseHeader } from '../../shared/servers/header-lines';
import { refuseInstaller } from '../../shared/servers/paste/installers';
import type { HttpSpec } from '../../shared/servers/server-spec';
import { AUTHORITY_VARIABLES, withScheme } from '../../shared/servers/server-url';
import { startBridge } from '../client/http/bridge';
import { setHomeFolder } from '../files/paths';
import { giveBack } from '../proxy/held-back';
import { STOP_SIGNALS } from '../proxy/process-tree';
import { within } from '../proxy/within';
import { runStdio } from './run-launch';
import { dieOf, SEAL_LIMIT_MS, SIGNALLED_SEAL_LIMIT_MS, warn, written } from './run-ending';
import type { StdioFlags } from './run-stdio';

interface RunFlags extends StdioFlags {
  url?: string;
  urlEnv?: string;
  header?: string[];
  headerEnv?: string[];
  bearerEnv?: string;
}

const SIGNALLED_LIMIT_MS = 2 * SIGNALLED_SEAL_LIMIT_MS;

export function register(program: Command): void {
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
      if (words.length === 0) return runUrl(flags);
      if (flags.header ?? flags.headerEnv ?? flags.bearerEnv)
        command.error('error: headers apply to a URL, not to a command');
      refuseInstaller(words);
      await runStdio(words, flags);
    });
}

async function runUrl(flags: RunFlags): Promise<void> {
  const { home, label, redact, bodies } = flags;
  if (home) setHomeFolder(home);
  // Nobody reading our log is no reason to cut the host off.
  process.stderr.on('error', () => {});
  const { env, held } = giveBack([], process.env);
  // A launcher holds these back from Node.
  for (const name of AUTHORITY_VARIABLES) if (held[name]) process.env[name] = held[name];
  const bridge = startBridge(
    remoteServerOf(flags, env),
    { label, redact, bodies, origin: 'run', onWarning: warn },
    { input: process.stdin, output: process.stdout },
  );
  let status = 0;
  const signalled = new Promise<NodeJS.Signals>((resolve) => {
    for (const signal of STOP_SIGNALS) {
      process.on(signal, () => {
        status ||= 128 + constants.signals[signal];
        bridge.stop(signal);
        resolve(signal);
      });
    }
  });
  const sealed = bridge.ended.then(() => within(SEAL_LIMIT_MS, bridge.seal()));
  const finished = sealed.then((isSealed) => written(process.stdout).then(() => isSealed));
  const tooLate = signalled.then(() => within(SIGNALLED_LIMIT_MS, finished)).then(() => false);
  if (await Promise.race([finished, tooLate])) process.exit(status);
  warn('Gave up waiting for the disk or the host. The end of this session may be missing.');
  await dieOf(signalled);
}

/** No error quotes a value, since it may be a secret. */
function remoteServerOf(flags: RunFlags, env: NodeJS.ProcessEnv): HttpSpec {
  const required = (name: string, flag: string): string => {
    const value = env[name]?.trim();
    if (value) return value;
    throw new InputError(`The variable that ${flag} names is not set. Set it in the entry's env.`);
  };
  const headers = (flags.header ?? []).map((text) => parseHeader(text, 'A --header'));
  for (const text of flags.headerEnv ?? []) {
    const [, name, variable] = /^([^=:\s]+)=(.+)$/.exec(text) ?? [];
    if (!name || !variable)
      throw new InputError('--header-env takes NAME=VARIABLE, such as --header-env X-Api-Key=EXAMPLE_KEY.');
    // Hosts leave such a header out, and the server may not need it.
    if (!env[variable]?.trim()) warn(`The variable for ${name} is not set, so that header is left out.`);
    else headers.push(parseHeader(`${name}: ${env[variable]}`, 'A --header-env'));
  }
  if (flags.bearerEnv !== undefined) {
    const token = required(flags.bearerEnv, '--bearer-env');
    headers.push(parseHeader(`Authorization: Bearer ${token}`, 'The variable of --bearer-env'));
  }
  const url = withScheme(flags.url ?? required(flags.urlEnv!, '--url-env'));
  return { kind: 'http', url, headers: Object.fromEntries(headers) };
}
