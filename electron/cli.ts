#!/usr/bin/env node
// A host waits for `run` to start, so that is built apart from the other commands.
const OTHER_COMMANDS = './commands.js';

if (process.argv[2] === 'run') void import('./commands/run-alone');
else void import(/* @vite-ignore */ OTHER_COMMANDS);
