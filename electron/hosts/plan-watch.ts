import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { InputError } from '../../shared/errors';
import type { SignInOffer, WatchPlan } from '../../shared/hosts/found-servers';
import { maskCommand, maskText, secretValuesOf } from '../../shared/secrets';
import { formatCommandLine } from '../../shared/servers/command-line';
import type { StdioSpec } from '../../shared/servers/server-spec';
import { homeFolder } from '../files/paths';
import { affectsRuntime } from '../proxy/held-back';
import { unwrapEntry, wrapEntry } from './edit-entry';
import { belongsToAnotherUser, readForEditing } from './edit-host-file';
import { isSamePath } from './edit-members';
import { unwrapUrlEntry, wrapUrlEntry, type EditedEntry } from './edit-url-entry';
import { layoutOf, wordsOf, type EntryLayout, type Span } from './entry-layout';
import { readOriginals, unlessDamaged, type HostConfig, type HostEntry, type Original } from './find-servers';
import { KNOWN_HOSTS } from './known-hosts';
import { vetUrlEntry, type Reach, type Verdict } from './vet-url-entry';

export interface FileChange {
  config: HostConfig;
  /** Those that change. */
  entries: HostEntry[];
  before: Buffer;
  changes: WatchPlan['changes'];
}

export interface Plan {
  watch: boolean;
  files: FileChange[];
  notes: string[];
  /** The servers that are left alone only for want of a sign-in, each with its note. */
  signIns: (SignInOffer & { note: string })[];
}

/**
 * What wrapping or unwrapping each config's `servers` would change. It writes nothing.
 * `reach` tries a server before its URL entry is wrapped. Without it, those are left alone.
 * @throws InputError
 */
export async function planWatch(configs: HostConfig[], watch: boolean, reach?: Reach): Promise<Plan> {
  const plan: Plan = { watch, files: [], notes: [], signIns: [] };
  const verdicts = await Promise.all(
    configs.map((config) =>
      Promise.all(config.servers.map((entry) => verdictOn(config, entry, watch, reach))),
    ),
  );
  for (const [index, config] of configs.entries()) {
    const entries = config.servers.filter((_entry, at) => {
      const { wraps, note, signIn } = verdicts[index]![at]!;
      if (note && !wraps) plan.notes.push(note);
      if (note && signIn) plan.signIns.push({ ...signIn, note });
      return wraps;
    });
    if (entries.length === 0) continue;
    try {
      const file = await planFile(config, entries, plan);
      if (file.changes.length > 0) plan.files.push(file);
      for (const entry of file.entries) {
        const { note } = verdicts[index]![config.servers.indexOf(entry)]!;
        if (note) plan.notes.push(note);
      }
    } catch (error) {
      // One locked file should not hold up the other hosts.
      if (!(error instanceof InputError) || configs.length === 1) throw error;
      plan.notes.push(error.message);
    }
  }
  return plan;
}

async function verdictOn(
  config: HostConfig,
  entry: HostEntry,
  watch: boolean,
  reach?: Reach,
): Promise<Verdict> {
  const note = reasonToSkip(entry, watch);
  if (note) return { wraps: false, note };
  if (!watch || entry.transport === 'stdio') return { wraps: true };
  if (reach) return vetUrlEntry(config, entry, reach);
  const command = formatCommandLine(['weighbridge', 'hosts', 'wrap', entry.name]);
  return {
    wraps: false,
    note: `${entry.name} is reached by URL, and is wrapped only if you name it: ${command}`,
  };
}

async function planFile(
  config: HostConfig,
  entries: HostEntry[],
  { watch, notes }: Plan,
): Promise<FileChange> {
  const { bytes, text: original } = await readForEditing(config.path);
  if (watch && belongsToAnotherUser(config.path))
    throw new InputError(
      `${config.shownPath} belongs to another user, whose host could not start root's Weighbridge in ${homeFolder()}. Run this as that user.`,
    );
  const { text, changes, changed, refusals } = editEntries(original, config, entries, watch);
  notes.push(...refusals);
  if (watch && changes.length > 0) notes.push(...cautions(config, text));
  return { config, entries: changed, before: bytes, changes };
}

interface EditedEntries {
  text: string;
  changed: HostEntry[];
  changes: FileChange['changes'];
  refusals: string[];
  originals: Original[];
}

export function editEntries(
  text: string,
  config: HostConfig,
  entries: HostEntry[],
  watch: boolean,
): EditedEntries {
  const result: EditedEntries = { text, changed: [], changes: [], refusals: [], originals: [] };
  for (const entry of entries) {
    const { name, spec } = entry;
    try {
      const {
        text: edited,
        before,
        after,
        original,
      } = spec.kind === 'stdio'
        ? editCommand(result.text, config, entry, spec, watch)
        : editUrl(result.text, config, entry, watch);
      if (edited === result.text) continue;
      result.changes.push({ name, shownPath: config.shownPath, before, after });
      result.changed.push(entry);
      if (original) result.originals.push(original);
      result.text = edited;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      result.refusals.push(`${name} is left alone because ${error.message.replace(/\.$/, '')}.`);
    }
  }
  return result;
}

function editCommand(
  text: string,
  { format }: HostConfig,
  { name, jsonPath }: HostEntry,
  spec: StdioSpec,
  watch: boolean,
): EditedEntry {
  const preview = (of: string): string =>
    previewEntry(of, layoutOf(of, format, jsonPath), secretValuesOf(spec));
  const edited = watch
    ? wrapEntry(text, format, jsonPath, name, Object.keys(spec.env).some(affectsRuntime))
    : unwrapEntry(text, format, jsonPath);
  return { text: edited, before: preview(text), after: preview(edited) };
}

function editUrl(
  text: string,
  { path, format, hostId }: HostConfig,
  { jsonPath }: HostEntry,
  watch: boolean,
): EditedEntry {
  // Of the known hosts, Codex alone writes TOML.
  const known = KNOWN_HOSTS.find((host) => (format === 'toml' ? host.format === format : host.id === hostId));
  const place = { syntax: format, entry: jsonPath, host: known ?? { variables: [] } };
  if (watch) return wrapUrlEntry(text, place);
  const originals = unlessDamaged(() => readOriginals(path));
  return unwrapUrlEntry(
    text,
    place,
    originals?.find(({ entry }) => isSamePath(entry, jsonPath)),
  );
}

function reasonToSkip(
  { name, transport, watched, raw, problem, managed }: HostEntry,
  watch: boolean,
): string | undefined {
  if (!watch) return watched ? undefined : `${name} is not being watched.`;
  if (watched) return `${name} is already being watched.`;
  if (managed) return `${name} is left alone. ${managed}`;
  if (transport === 'http') return undefined;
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
      `${shownPath} belongs to a project, and the wrapper's path works on this machine only. Do not commit the change.`,
    );
  for (const { caution } of KNOWN_HOSTS) {
    const note = caution?.(text);
    if (note) notes.push(`${shownPath} ${note}`);
  }
  return notes;
}

/** The entry's command and arguments as they are written, with secrets masked. */
function previewEntry(text: string, layout: EntryLayout, secretValues: string[]): string {
  const words = wordsOf(layout);
  // By value, since an escape in the file could hide a secret from a search of its text.
  const masked = maskCommand(
    words.map(({ value }) => value),
    secretValues,
  );
  const show = ({ keyStart, end }: Span & { keyStart: number }): string => {
    let shown = '';
    let at = keyStart;
    for (const [index, word] of words.entries()) {
      if (word.start < keyStart || word.end > end) continue;
      shown += maskText(text.slice(at, word.start), secretValues);
      shown +=
        masked[index] === word.value ? text.slice(word.start, word.end) : JSON.stringify(masked[index]);
      at = word.end;
    }
    shown += maskText(text.slice(at, end), secretValues);
    const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', keyStart) + 1, keyStart))![0];
    return shown.replaceAll('\r\n', '\n').replaceAll(`\n${indent}`, '\n');
  };
  return [...(layout.isOneList ? [] : [layout.command]), ...(layout.args ? [layout.args] : [])]
    .map(show)
    .join('\n');
}
