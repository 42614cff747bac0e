import { randomUUID } from 'node:crypto';
import { open, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../../shared/errors';
import { describeFileError } from './file-error';

/**
 * Leaves either the old file or the whole new one. Without `mode`, a file that exists keeps its own.
 * @throws InputError
 */
export async function writeAtomically(
  path: string,
  data: string | Uint8Array | Iterable<string | Uint8Array>,
  options: { mode?: number } = {},
): Promise<void> {
  // Through a link to its target, so that the link stays one.
  const target = await realpath(path).catch(() => path);
  const existing = await stat(target).catch(() => undefined);
  const temporary = join(dirname(target), `.weighbridge-${randomUUID()}.tmp`);
  try {
    // A device or a pipe, such as /dev/stdout, must not be replaced.
    if (existing && !existing.isFile()) return await writeFile(target, data);
    const mode = options.mode ?? (existing && existing.mode & 0o777);
    const file = await open(temporary, 'wx', mode);
    try {
      if (mode !== undefined) await file.chmod(mode);
      await writeFile(file, data);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw new InputError(`Cannot write ${path}: ${describeFileError(error)}.`);
  }
}
