#!/usr/bin/env node
import { createRequire } from 'node:module';

if (process.argv[2] === 'run') {
  // A host waits for this start, and one CommonJS file loads faster than a graph of modules.
  createRequire(import.meta.url)('./run.cjs');
} else {
  const [{ runProgram }, { COMMANDS }] = await Promise.all([
    import('./commands/program'),
    import('./commands/all'),
  ]);
  await runProgram(process.argv.slice(2), COMMANDS);
}
