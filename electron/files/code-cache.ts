// V8's compiled code for the app's bundles, kept between starts. Node checks each entry against its source.
import { readdir, rm } from 'node:fs/promises';
import module from 'node:module';
import { join } from 'node:path';
import { BUILD } from './cache-file';

const OWN_FOLDER = BUILD.slice(0, 16);

/** Electron's Node has it, and the types of Node 20 do not. */
const { enableCompileCache } = module as unknown as {
  enableCompileCache: (folder: string) => { directory?: string };
};

let directory: string | undefined;

/** For what this thread loads from here on. */
export function cacheCompiledCode(folder: string): void {
  directory = enableCompileCache(join(folder, OWN_FOLDER)).directory;
  removeOtherBuilds(folder).catch(() => undefined);
}

/** A worker has a cache only if its environment names one. That of the process must not, since servers inherit it. */
export function environmentOfWorker(): NodeJS.ProcessEnv {
  return { ...process.env, ...(directory && { NODE_COMPILE_CACHE: directory }) };
}

async function removeOtherBuilds(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    if (name !== OWN_FOLDER) await rm(join(folder, name), { recursive: true, force: true });
  }
}
