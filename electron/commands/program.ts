import { Command, CommanderError } from 'commander';
import { FailureError, messageOf } from '../../shared/errors';
import { revealInvisible } from '../../shared/text/invisible';
import { VERSION } from '../../shared/version';

type Register = (program: Command) => void;

/** In the order of `--help`. Only the command that was asked for is loaded. */
const COMMANDS: Record<string, () => Promise<{ register: Register }>> = {
  run: () => import('./run'),
  proxy: () => import('./proxy'),
  probe: () => import('./probe'),
  sessions: () => import('./sessions'),
  overview: () => import('./overview'),
  show: () => import('./show'),
  frames: () => import('./frames'),
  baseline: () => import('./baseline'),
  export: () => import('./export'),
  compare: () => import('./compare'),
  gate: () => import('./gate'),
  replay: () => import('./replay'),
  verify: () => import('./verify'),
  hosts: () => import('./hosts'),
  census: () => import('./census'),
  check: () => import('./check'),
  open: () => import('./open'),
};

export async function runProgram(args: string[]): Promise<void> {
  const program = new Command('weighbridge')
    .description('Weighs what an MCP server declares against what it delivers.')
    .version(VERSION)
    .enablePositionalOptions()
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'weighbridge:')) })
    .addHelpText('after', '\nExample:\n  weighbridge probe --demo')
    .showHelpAfterError('Add --help for the usage and an example.')
    .exitOverride();
  const [name = ''] = args;
  const wanted = Object.hasOwn(COMMANDS, name) ? [COMMANDS[name]!] : Object.values(COMMANDS);
  try {
    for (const load of wanted) (await load()).register(program);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = report(error);
  }
}

function report(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  process.stderr.write(`weighbridge: ${revealInvisible(messageOf(error))}\n`);
  return error instanceof FailureError ? 1 : 2;
}
