import type { Command } from 'commander';
import { withScheme } from '../../shared/servers/server-url';
import { InputError } from '../../shared/errors';
import { printError } from '../reports/terminal';
import { startHttpProxy } from '../proxy/http/http-proxy';
import { SIGNALS } from './progress';

interface ProxyFlags {
  upstream: string;
  port: number;
  label?: string;
  redact: boolean;
  bodies: boolean;
}

export function register(program: Command): void {
  program
    .command('proxy')
    .summary('stand between a host and an HTTP server, and record its sessions')
    .description(
      "Prints a local URL to put in a host's config in place of the server's, and relays what is sent " +
        'there while recording a session for each client. It runs until it is interrupted.',
    )
    .requiredOption('--upstream <url>', "the server's URL", withScheme)
    .option('--port <port>', 'the port on 127.0.0.1; 0 picks a free one', parsePort, 0)
    .option('--label <label>', "the sessions' name (default: the server's host)")
    .option('--no-redact', 'store secrets in bodies unmasked')
    .option('--no-bodies', 'store sizes, handshakes and listings, but no other message bodies')
    .addHelpText('after', '\nExample:\n  weighbridge proxy --upstream http://localhost:3001/mcp --port 7300')
    .action(proxy);
}

async function proxy(flags: ProxyFlags): Promise<void> {
  // Nobody reading our output is no reason to cut the host off.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  // Sent again, a signal ends us without waiting for the seal.
  const signalled = new Promise((resolve) => SIGNALS.forEach((signal) => process.once(signal, resolve)));
  const running = await startHttpProxy({ ...flags, onWarning: say, onNote: say });
  process.stdout.write(`${running.localUrl}\n`);
  if (process.stderr.isTTY)
    say(
      `Give the host that URL. Each client gets a session, the first ${running.session}. Ctrl+C ends them.`,
    );
  await signalled;
  await running.stop();
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InputError('--port takes a number from 0 to 65535, such as --port 7300.');
}

function say(text: string): void {
  printError(`weighbridge: ${text}`);
}
