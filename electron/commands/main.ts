import { COMMANDS } from './all';
import { runProgram } from './program';

void runProgram(process.argv.slice(2), COMMANDS);
