// A host waits for this, so the line that hosts' configs hold is read here, without loading a parser.
import { messageOf } from '../../shared/errors';
import { findInstaller } from '../../shared/servers/paste/find-installer';
import { runStdio } from './run-launch';
import type { StdioFlags } from './run-stdio';

/** It reads the command line again, and has the bridge. */
const ALL_COMMANDS = './commands.js';

/** Undefined for anything but these flags, `--` and a server. */
function readUsualLine(args: string[]): { words: string[]; flags: StdioFlags } | undefined {
  const flags: StdioFlags = { redact: true, bodies: true };
  for (let word; (word = args.shift()) !== '--';) {
    if (word === '--label') flags.label = args.shift();
    else if (word === '--home') flags.home = args.shift();
    else if (word === '--no-redact') flags.redact = false;
    else if (word === '--no-bodies') flags.bodies = false;
    else return undefined;
  }
  return args.length > 0 && !findInstaller(args) ? { words: args, flags } : undefined;
}

async function parseFully(): Promise<void> {
  const [{ runProgram }, { declareRun }] = await Promise.all([import('./program'), import('./run-options')]);
  await runProgram(process.argv.slice(2), {
    run: () =>
      Promise.resolve({
        register: (program) => declareRun(program, () => import(/* @vite-ignore */ ALL_COMMANDS)),
      }),
  });
}

const line = readUsualLine(process.argv.slice(3));
if (!line) void parseFully();
else {
  runStdio(line.words, line.flags).catch((error: unknown) => {
    console.error(`weighbridge: ${messageOf(error)}`);
    process.exit(2);
  });
}
