#!/usr/bin/env node
// A host waits for `run` to start. So this file and `run` are built as CommonJS, which spares Node's module loader.
const OTHER_COMMANDS = './commands.js';

if (process.argv[2] === 'run') void import('./commands/run-alone');
else void import(/* @vite-ignore */ OTHER_COMMANDS);
