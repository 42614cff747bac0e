import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { BUILD_FOLDER, COMMON_NAME, defaultLabel, ownFileOf, packageOf } from '../../shared/servers/label';
import type { ProcessSpec, StdioSpec } from '../../shared/servers/server-spec';

const MAX_BYTES = 1_000_000;
const TOML_NAME = /^\[(?:project|tool\.poetry|package)\][^[]*?^name *= *["']([\w.-]+)["']/m;

/** The default label. It can come from the working folder, which a spec may leave out or give in part. */
export function launchLabel(spec: ProcessSpec): string {
  return defaultLabel(spec.kind === 'stdio' ? { ...spec, cwd: resolve(spec.cwd ?? '') } : spec);
}

/** What a recording's header says of the server that a command starts. */
export function describeLaunch(spec: StdioSpec): { package?: string; project?: string } {
  const file = ownFileOf(spec.command, resolve(spec.cwd ?? ''));
  return { package: packageOf(spec.command), project: file && findProject(file) };
}

/** Empty for anything but a small file: a launch must never wait or fail for the sake of a name. */
function textOf(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size < MAX_BYTES ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}

function npmName(folder: string): string | undefined {
  try {
    const { name } = JSON.parse(textOf(join(folder, 'package.json')).trim()) as { name?: string };
    return name?.match(/^[@\w./-]+$/)?.[0];
  } catch {
    return undefined;
  }
}

function manifestName(folder: string): string | undefined {
  const find = (file: string, pattern: RegExp): string | undefined =>
    pattern.exec(textOf(join(folder, file)))?.[1];
  return (
    npmName(folder) ??
    find('pyproject.toml', TOML_NAME) ??
    find('Cargo.toml', TOML_NAME) ??
    find('go.mod', /^module +([\w./-]+)/m)
  );
}

/** The last part of its first remote, or else its main folder's name. Worktrees and clones share that. */
function repositoryName(folder: string): string | undefined {
  const linked = /^gitdir: (.+)[\\/]worktrees[\\/]/.exec(textOf(join(folder, '.git')))?.[1];
  const store = resolve(folder, linked ?? '.git');
  const config = textOf(join(store, 'config'));
  const source = /^\s*url *= *(.+)/m.exec(config)?.[1] ?? dirname(store);
  return config ? /[\\/:]([\w.-]+?)(?:\.git)?[\\/.]*$/.exec(source.trim())?.[1] : undefined;
}

/** A file's path inside its project, behind the project's name: the same in every checkout. */
export function findProject(file: string): string | undefined {
  for (let folder = dirname(resolve(file)); ; folder = dirname(folder)) {
    if (folder === homedir() || folder === dirname(folder)) return undefined;
    const name = [manifestName(folder), repositoryName(folder)].find(
      (found) => found && !COMMON_NAME.test(found),
    );
    const parts = relative(folder, file).split(sep);
    if (name) return [name, ...parts.filter((part) => !BUILD_FOLDER.test(part))].join('/');
  }
}
