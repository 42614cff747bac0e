// Runs every benchmark, or the one that is named first. Other arguments go to each.
//
//   npm run bench -- [relay|recording|compare|limits|library|year|window|history] [--rounds 7] [--json]
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const PARTS = ['relay', 'recording', 'compare', 'limits', 'library', 'year', 'window', 'history'];

const args = process.argv.slice(2);
for (const part of PARTS.includes(args[0]) ? [args.shift()] : PARTS) {
  const script = fileURLToPath(new URL(`${part}.mjs`, import.meta.url));
  if (spawnSync(process.execPath, [script, ...args], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
