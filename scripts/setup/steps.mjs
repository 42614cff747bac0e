// All of scripts/setup runs before node_modules exists, so it uses Node built-ins only.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

export const say = (text) => process.stderr.write(`${text}\n`);

/** Runs a program in the project's folder, and returns its exit status. */
export function run([program, ...args], options = {}) {
  const { status, signal, error } = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (error) throw new Error(`${program} could not be started: ${error.message}`);
  return status ?? 128 + constants.signals[signal];
}

/** Stdin and stdout may belong to an MCP host, so a step of set-up touches neither. */
export function runStep(command, failure, options = {}) {
  if (run(command, { stdio: ['ignore', 2, 2], ...options }) !== 0) throw new Error(failure);
}

/** The command for a package's program, in a form that needs no shell on Windows. */
export function tool(packageName, program = packageName) {
  const folder = join(ROOT, 'node_modules', packageName);
  const { bin } = readJson(join(folder, 'package.json'));
  return [process.execPath, join(folder, typeof bin === 'string' ? bin : bin[program])];
}

/** Runs a script's body, and turns a failure into its message. */
export async function main(body) {
  try {
    await body();
  } catch (error) {
    say(`weighbridge: ${error.message}`);
    process.exit(1);
  }
}
