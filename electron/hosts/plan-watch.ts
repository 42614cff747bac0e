import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { InputError } from '../../shared/errors';
import type { WatchPlan } from '../../shared/ipc/host-calls';
import { secretValuesOf } from '../../shared/secrets';
import { readForEditing } from './config-bytes';
import { unwrapEntry, wrapEntry } from './edit-entry';
import { layoutOf } from './entry-layout';
import type { HostConfig, HostEntry } from './find-servers';
import { previewEntry } from './preview-entry';

export interface FileChange {
  config: HostConfig;
  before: Buffer;
  after: Buffer;
  changes: WatchPlan['changes'];
}

export interface Plan {
  watch: boolean;
  files: FileChange[];
  notes: string[];
}

/** What wrapping or unwrapping each config's `servers` would change. It writes nothing. @throws InputError */
export async function planWatch(configs: HostConfig[], watch: boolean): Promise<Plan> {
  const plan: Plan = { watch, files: [], notes: [] };
  for (const config of configs) {
    const entries = config.servers.filter((entry) => {
      const reason = reasonToSkip(entry, watch);
      if (reason) plan.notes.push(reason);
      return !reason;
    });
    if (entries.length === 0) continue;
    try {
      const file = await planFile(config, entries, plan);
      if (file.changes.length > 0) plan.files.push(file);
    } catch (error) {
      // One locked file should not hold up the other hosts.
      if (!(error instanceof InputError) || configs.length === 1) throw error;
      plan.notes.push(error.message);
    }
  }
  return plan;
}

async function planFile(
  config: HostConfig,
  entries: HostEntry[],
  { watch, notes }: Plan,
): Promise<FileChange> {
  const { format, shownPath } = config;
  const { bytes, text: original, encode } = await readForEditing(config.path);
  const changes: FileChange['changes'] = [];
  let text = original;
  for (const { name, jsonPath, spec } of entries) {
    const secrets = spec.kind === 'stdio' ? secretValuesOf(spec) : [];
    const preview = (of: string): string => previewEntry(of, layoutOf(of, format, jsonPath), secrets);
    try {
      const edited = watch ? wrapEntry(text, format, jsonPath, name) : unwrapEntry(text, format, jsonPath);
      if (edited !== text) changes.push({ name, shownPath, before: preview(text), after: preview(edited) });
      text = edited;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notes.push(`${name} is left alone because ${error.message}.`);
    }
  }
  if (watch && changes.length > 0) notes.push(...cautions(config, text));
  return { config, before: bytes, after: encode(text), changes };
}

function reasonToSkip(
  { name, transport, watched, raw, problem }: HostEntry,
  watch: boolean,
): string | undefined {
  if (!watch) return watched ? undefined : `${name} is not being watched.`;
  if (watched) return `${name} is already being watched.`;
  if (transport === 'http')
    return `${name} is reached by URL, so it has no command to wrap. To watch it, point the host at \`weighbridge proxy --upstream URL\`.`;
  if (!raw) return `${name} is left alone. ${problem}`;
  if (isWholeLine(raw.command))
    return `${name} is left alone because its "command" holds a whole command line. Move the arguments to "args" first.`;
  return undefined;
}

/** Some hosts split such a command at its spaces, which they would not do to an argument. */
function isWholeLine(command: string): boolean {
  const [first = '', ...rest] = command.split(' ');
  if (rest.length === 0 || existsSync(command)) return false;
  return isAbsolute(first) ? existsSync(first) : /^[\w.-]+$/.test(first);
}

function cautions({ project, shownPath }: HostConfig, text: string): string[] {
  const notes = [];
  if (project !== null)
    notes.push(
      `${shownPath} belongs to a project, and the wrapper's path works on this machine only. Commit neither the change nor its backup.`,
    );
  if (/"sandboxEnabled"\s*:\s*true/.test(text))
    notes.push(
      `${shownPath} turns on VS Code's sandbox, which may keep Weighbridge from writing its recordings. Allow writes to Weighbridge's home folder there.`,
    );
  return notes;
}
