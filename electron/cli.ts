#!/usr/bin/env node
import { runProgram } from './commands/program';

await runProgram(process.argv.slice(2));
