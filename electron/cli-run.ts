import { runProgram } from './commands/program';
import { register } from './commands/run';

void runProgram(process.argv.slice(2), { run: () => Promise.resolve({ register }) });
