import { homedir } from 'node:os';
import { InputError, messageOf } from '../../shared/errors';
import { formatList } from '../../shared/text/format';
import { changedSinceRead, editHostFile } from './edit-host-file';
import { isSamePath } from './edit-members';
import { readHostConfig, readOriginals, setWrapped, unlessDamaged, type HostEntry } from './find-servers';
import { shortPath } from './known/host-settings';
import { installLauncher } from './launcher';
import { editEntries, type FileChange, type Plan } from './plan-watch';

/**
 * Writes the plan, and gives the paths of the backups. One file's failure does not hold up the others.
 * `unseen`: nobody has seen the plan, so a file that has changed since gets the same change afresh.
 * @throws InputError
 */
export async function applyWatch(plan: Plan, { unseen = false } = {}): Promise<string[]> {
  if (plan.watch) await installLauncher();
  const backups: string[] = [];
  const written: string[] = [];
  const failures: string[] = [];
  for (const file of plan.files) {
    try {
      const backup = await applyFile(file, plan.watch, unseen);
      if (backup) backups.push(backup);
      written.push(file.config.shownPath);
    } catch (error) {
      failures.push(messageOf(error));
    }
  }
  if (failures.length === 0) return backups;
  if (written.length > 0) failures.push(`Written all the same: ${written.join(', ')}.`);
  throw new InputError(failures.join('\n'));
}

function applyFile(file: FileChange, watch: boolean, unseen: boolean): Promise<string | undefined> {
  const { config, entries, before } = file;
  return editHostFile(config.path, {
    async edit({ bytes, text }) {
      if (!unseen && !bytes.equals(before)) throw changedSinceRead(config.shownPath);
      const edited = editEntries(text, config, entries, watch);
      if (edited.refusals.length > 0) throw changedSinceRead(config.shownPath);
      // First, so that no crash leaves a wrapped file forgotten.
      if (watch) {
        const others = readOriginals(config.path).filter(({ entry }) => !edited.changed.some(isAt(entry)));
        await setWrapped(config.path, true, [...others, ...edited.originals]);
      }
      return edited.text;
    },
    afterwards: () => updateRemembered(config.path),
  });
}

/** Remembers a config for as long as it has a watched entry. One that cannot be read may still have. */
export async function updateRemembered(path: string): Promise<void> {
  const { error, servers } = readHostConfig(path);
  const wrapped = servers.filter(({ watched }) => watched);
  const originals = unlessDamaged(() => readOriginals(path))?.filter(({ entry }) =>
    wrapped.some(isAt(entry)),
  );
  // The config is right by now, and a name too many on the list does no harm.
  if (error === null) await setWrapped(path, wrapped.length > 0, originals).catch(() => undefined);
}

const isAt =
  (path: string[]) =>
  ({ jsonPath }: HostEntry): boolean =>
    isSamePath(jsonPath, path);

export function describeApplied({ watch, files }: Plan, backups: string[]): string {
  if (backups.length === 0) return 'No config was changed.';
  const hosts = new Set(files.map(({ config }) => (config.hostId ? config.host : 'the host')));
  const shown = backups.map((path) => shortPath(path, homedir()));
  return (
    `Restart ${formatList(hosts)} to ${watch ? 'start' : 'stop'} recording. ` +
    `${shown.length === 1 ? 'The backup is' : 'The backups are'} ${formatList(shown)}.`
  );
}
