import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, runStep, say } from './steps.mjs';

const COMMON = ['shared', 'resources', 'package.json', 'package-lock.json', 'scripts/bundles.mjs'];

const PARTS = {
  node: { sources: ['electron', 'scripts/electron-runtime.mjs'], product: 'commands.js' },
  run: { sources: ['electron'], product: 'cli.cjs' },
  preload: { sources: ['electron'], product: 'preload.cjs' },
  renderer: { sources: ['renderer'], product: 'renderer/index.html' },
};

export const stampFile = (part, root = ROOT) => join(root, 'dist', `.stamp-${part}`);

/** Changes when a source of that part of `dist/` is edited, added or removed. */
export function stampOf(part, root = ROOT) {
  const hash = createHash('sha256');
  const visit = (path) => {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    if (stats?.isDirectory())
      for (const name of readdirSync(join(root, path)).sort()) visit(join(path, name));
    else if (stats && !/\.test(-support)?\.ts$/.test(path))
      hash.update(`${path} ${stats.size} ${stats.mtimeMs}\n`);
  };
  [...COMMON, ...PARTS[part].sources].forEach(visit);
  return hash.digest('hex');
}

export function isStale(part, root = ROOT) {
  const stamp = stampFile(part, root);
  if (!existsSync(stamp) || !existsSync(join(root, 'dist', PARTS[part].product))) return true;
  return readFileSync(stamp, 'utf8') !== stampOf(part, root);
}

export function ensureBuilt(parts = Object.keys(PARTS)) {
  const stale = parts.filter((part) => isStale(part));
  if (stale.length === 0) return;
  say('Building…');
  runStep([process.execPath, 'scripts/build.mjs', ...stale], 'The build failed. Fix what it reports above.');
}
