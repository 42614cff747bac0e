import { readFile } from 'node:fs/promises';
import { InputError, messageOf } from '../../shared/errors';
import { writeAtomically } from '../library/write-atomically';
import { backUp } from './config-bytes';
import { installLauncher } from './launcher';
import type { FileChange, Plan } from './plan-watch';

/** Writes the plan, and gives the paths of the backups. @throws InputError */
export async function applyWatch({ watch, files }: Plan): Promise<string[]> {
  for (const file of files) await refuseIfChanged(file);
  if (watch) await installLauncher();
  const backups: string[] = [];
  try {
    for (const file of files) {
      const backup = await backUp(file.config.path);
      // Again, since hosts rewrite their own files while they run.
      await refuseIfChanged(file);
      await writeAtomically(file.config.path, file.after);
      backups.push(backup);
    }
  } catch (error) {
    if (backups.length === 0) throw error;
    const written = files.slice(0, backups.length).map(({ config }) => config.shownPath);
    throw new InputError(`${messageOf(error)}\nAlready written: ${written.join(', ')}.`);
  }
  return backups;
}

export function describeApplied({ watch, files }: Plan, backups: string[]): string {
  if (files.length === 0) return 'No config was changed.';
  const hosts = new Set(files.map(({ config }) => (config.hostId ? config.host : 'the host')));
  const shown = files.map(
    ({ config }, index) => config.shownPath + backups[index]!.slice(config.path.length),
  );
  const list = new Intl.ListFormat('en-GB');
  return (
    `Restart ${list.format(hosts)} to ${watch ? 'start' : 'stop'} recording. ` +
    `${shown.length === 1 ? 'The backup is' : 'The backups are'} ${list.format(shown)}.`
  );
}

async function refuseIfChanged({ config, before }: FileChange): Promise<void> {
  const now = await readFile(config.path).catch(() => undefined);
  if (!now?.equals(before))
    throw new InputError(
      `${config.shownPath} has changed since it was read, so it was not written. Try again.`,
    );
}
