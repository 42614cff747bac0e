import { runProgram } from './program';
import { declareRun } from './run-stdio';

/** It reads the command line again, and has the bridge. */
const ALL_COMMANDS = './commands.js';

void runProgram(process.argv.slice(2), {
  run: () =>
    Promise.resolve({
      register: (program) => declareRun(program, () => import(/* @vite-ignore */ ALL_COMMANDS)),
    }),
});
