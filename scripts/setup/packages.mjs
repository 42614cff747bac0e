import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, ROOT, runStep, say } from './steps.mjs';

/** A linked node_modules belongs to someone else, and `npm ci` would empty it. */
export function needsPackages(root) {
  if (lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return false;
  return Object.entries(readJson(join(root, 'package-lock.json')).packages).some(
    ([path, { version, optional }]) => path !== '' && !optional && versionAt(join(root, path)) !== version,
  );
}

export function ensurePackages() {
  requireNode();
  if (!needsPackages(ROOT)) return;
  say('Installing packages…');
  runStep(
    // `npm install -g` and `npm pack --dry-run` hand their flags down to us.
    [
      'npm',
      'ci',
      '--global=false',
      '--dry-run=false',
      '--include=dev',
      '--no-audit',
      '--no-fund',
      '--loglevel=error',
    ],
    'The packages could not be installed. Fix what npm reports above, and try again.',
    { shell: process.platform === 'win32' },
  );
}

function versionAt(folder) {
  try {
    return readJson(join(folder, 'package.json')).version;
  } catch {
    return undefined;
  }
}

function requireNode() {
  const least = readJson(join(ROOT, 'package.json')).engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(least, 'en', { numeric: true }) < 0) {
    throw new Error(`This is Node ${process.versions.node}. Install ${least} or later.`);
  }
}
