// A cache is a list of lines of JSON, which its user parses as it needs them. A checksum stands in for validating them.
import { createHash } from 'node:crypto';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { homeFolder } from './paths';
import { writeAtomically } from './write-atomically';

/** `scripts/bundles.mjs` writes a hash of the built code here. */
export const BUILD = '__BUILD_HASH__';

export type CacheName = 'summaries' | 'digests' | 'predictions' | 'overview' | 'dialog-folder';

const SEPARATOR = ',\n';
const END = '\n]\n';

export function cachePath(name: CacheName): string {
  return join(homeFolder(), 'cache', `${name}.json`);
}

function headOf(body: Uint8Array): string {
  return `["${createHash('sha256').update(BUILD).update(body).digest('hex')}"`;
}

/** Empty if the cache is missing, corrupt or filled by other code, which may measure differently. */
export async function loadCache(name: CacheName): Promise<string[]> {
  try {
    const bytes = await readFile(cachePath(name));
    const body = bytes.subarray(bytes.indexOf('"', 2) + 1);
    if (bytes.toString('utf8', 0, bytes.length - body.length) !== headOf(body)) return [];
    return body.toString().slice(0, -END.length).split(SEPARATOR).slice(1);
  } catch {
    return [];
  }
}

export async function saveCache(name: CacheName, lines: string[]): Promise<void> {
  const path = cachePath(name);
  try {
    const body = Buffer.from(['', ...lines].join(SEPARATOR) + END);
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeAtomically(path, [headOf(body), body], { mode: 0o600 });
  } catch {
    // A read-only or full disk only makes the next listing slower.
  }
}

export function dropCache(name: CacheName): Promise<void> {
  return rm(cachePath(name), { force: true }).catch(() => undefined);
}
