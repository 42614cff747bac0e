// `node scripts/build.mjs [node] [run] [preload] [renderer]` builds those parts of dist/, by default all.
import { chmodSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensurePackages } from './setup/packages.mjs';
import { stampFile, stampOf } from './setup/stamps.mjs';
import { main, ROOT } from './setup/steps.mjs';

function removeOldChunks(output) {
  const current = new Set(output.map(({ fileName }) => fileName));
  for (const name of readdirSync(join(ROOT, 'dist'))) {
    if (name.startsWith('chunk-') && !current.has(name)) rmSync(join(ROOT, 'dist', name), { force: true });
  }
}

await main(async () => {
  ensurePackages();
  // Test runners set NODE_ENV, which would give us React's development build.
  process.env.NODE_ENV = 'production';
  const { build } = await import('vite');
  const { bundles } = await import('./bundles.mjs');
  const known = Object.keys(bundles);
  for (const part of process.argv.length > 2 ? process.argv.slice(2) : known) {
    if (!known.includes(part))
      throw new Error(`There is no part "${part}". Choose from: ${known.join(', ')}.`);
    // Taken first, so that an edit during the build leaves the part stale.
    const stamp = stampOf(part);
    rmSync(stampFile(part), { force: true });
    const { output } = await build(bundles[part]);
    if (part === 'node') removeOldChunks(output);
    // So that a link to it works as a command.
    if (part === 'run') chmodSync(join(ROOT, 'dist', 'cli.cjs'), 0o755);
    writeFileSync(stampFile(part), stamp);
  }
});
