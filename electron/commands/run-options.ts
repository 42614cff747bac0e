import type { Command } from 'commander';
import { refuseInstaller } from '../../shared/servers/paste/installers';
import { runStdio } from './run-launch';
import type { StdioFlags } from './run-stdio';

export interface RunFlags extends StdioFlags {
  url?: string;
  urlEnv?: string;
  header?: string[];
  headerEnv?: string[];
  bearerEnv?: string;
}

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
      await runStdio(words, flags);
    });
}
