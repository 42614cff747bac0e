import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { homeFolder } from './paths';
import { writeAtomically } from './write-atomically';

/** `scripts/bundles.mjs` writes a hash of the built code here. */
export const BUILD = '__BUILD_HASH__';

export function cachePath(name: string): string {
  return join(homeFolder(), 'cache', `${name}.json`);
}

/** Empty if the cache is missing, corrupt or filled by other code, which may measure differently. */
export async function loadCache<Entry>(name: string, entry: z.ZodType<Entry>): Promise<Entry[]> {
  const schema = z.object({ build: z.literal(BUILD), entries: z.array(entry) });
  try {
    return schema.parse(JSON.parse(await readFile(cachePath(name), 'utf8'))).entries;
  } catch {
    return [];
  }
}

export async function saveCache(name: string, entries: unknown[]): Promise<void> {
  const path = cachePath(name);
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeAtomically(path, JSON.stringify({ build: BUILD, entries }), { mode: 0o600 });
  } catch {
    // A read-only or full disk only makes the next listing slower.
  }
}
