import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { CLI, ROOT } from './paths';

const CODE_CACHE = join(ROOT, 'tests/support/code-cache.cjs');

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'weighbridge-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The built command line, under a scratch HOME of its own. `run` never rejects: check `exitCode`. */
export function scratchCli() {
  const userHome = scratchFolder();
  const home = join(userHome, '.weighbridge');
  const env = { HOME: userHome, WEIGHBRIDGE_HOME: home };
  const run = (args, options = {}) =>
    execa(process.execPath, ['--require', CODE_CACHE, CLI, ...args], {
      reject: false,
      ...options,
      env: { ...env, ...options.env },
    });
  return { userHome, home, env, run };
}
