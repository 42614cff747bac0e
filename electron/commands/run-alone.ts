import { runProgram } from './program';
import { register } from './run';

void runProgram(process.argv.slice(2), { run: () => Promise.resolve({ register }) });
