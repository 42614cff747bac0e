import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../tests/support/cli';
import { bundles } from './bundles.mjs';

/** The cache's code as the app builds it, beside a chunk that it does not import. */
async function cacheBuiltWith(other: string, otherCode: string) {
  const outDir = scratchFolder();
  writeFileSync(other, otherCode);
  const input = { cache: resolve('electron/files/cache-file.ts'), other };
  const rolldownOptions = { input, output: { entryFileNames: '[name].mjs' } };
  await build({ ...bundles.node, build: { ...bundles.node.build, outDir, rolldownOptions } });
  return import(pathToFileURL(join(outDir, 'cache.mjs')).href);
}

test('a cache is read by the code that filled it, built again or not, and by no other', async () => {
  const other = join(scratchFolder(), 'other.js');
  vi.stubEnv('WEIGHBRIDGE_HOME', scratchFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  await (await cacheBuiltWith(other, 'export const size = 1;')).saveCache('digests', ['1']);
  const loadWith = async (code: string) => (await cacheBuiltWith(other, code)).loadCache('digests');
  expect(await loadWith('export const size = 1;')).toEqual(['1']);
  expect(await loadWith('export const size = 2;')).toEqual([]);
});
