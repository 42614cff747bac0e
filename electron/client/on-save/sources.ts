import { existsSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { BUILD_FOLDER, ownFileOf } from '../../../shared/servers/label';
import { whatIsLaunched } from '../../../shared/servers/launched';
import type { ServerSpec } from '../../../shared/servers/server-spec';
import { readTextFile } from '../../files/read-text-file';

/** A server's own code. Data, logs and caches have other endings, so they never count. */
export interface Sources {
  /** What is launched. A task or a project's command is no file, but lies where one would. */
  script: string;
  endings: string[];
  /** The command writes its own build, so only what that is built from counts. */
  buildsFirst: boolean;
  /** Widest first. The first that is small enough is watched. */
  scopes: Scope[];
}

export interface Scope {
  folder: string;
  isDeep: boolean;
}

const JAVASCRIPT = ['.js', '.mjs', '.cjs'];
const TYPESCRIPT = ['.ts', '.mts', '.cts', '.tsx', '.jsx', ...JAVASCRIPT];
const BY_MANIFEST: Record<string, string[]> = {
  'pyproject.toml': ['.py'],
  'setup.py': ['.py'],
  'package.json': TYPESCRIPT,
  'deno.json': TYPESCRIPT,
  'go.mod': ['.go'],
  'Cargo.toml': ['.rs'],
};
const NOT_SOURCE = /^(\..*|node_modules|__pycache__|site-packages|venv|vendor|target|coverage)$/;
const OUTPUT = /^(dist|build|out)$/;
const BUILDS_FIRST = /\b(tsc|build)\b.*(&&|;)/;

/** Undefined unless the server runs from code of the user's own on this machine. */
export function sourcesOf(spec: ServerSpec): Sources | undefined {
  if (spec.kind !== 'stdio') return undefined;
  const { command, cwd } = behindTask(spec.command, resolve(spec.cwd ?? ''));
  const script = scriptOf(command, cwd);
  if (!script || !existsSync(cwd) || /[\\/](site-packages|node_modules)[\\/]/.test(script)) return undefined;
  const near = dirname(script);
  const project = projectOf(near);
  const ending = extname(script);
  const buildsFirst = BUILDS_FIRST.test(command.join(' '));
  const isTyped = TYPESCRIPT.includes(ending) && (buildsFirst || !JAVASCRIPT.includes(ending));
  const ofProject = project ? manifestsIn(project).flatMap((name) => BY_MANIFEST[name]!) : [];
  // Plain JavaScript waits for the compiler: on a save of its TypeScript, the old build would start.
  const endings = isTyped
    ? TYPESCRIPT
    : JAVASCRIPT.includes(ending)
      ? JAVASCRIPT
      : ending
        ? [ending]
        : [...new Set(ofProject)];
  if (endings.length === 0) return undefined;
  const wide = project ?? (BUILD_FOLDER.test(basename(near)) ? dirname(near) : near);
  const deep = [...new Set([wide, near])].filter((folder) => !isShared(folder));
  return {
    script,
    endings,
    buildsFirst,
    scopes: [...deep.map((folder) => ({ folder, isDeep: true })), { folder: near, isDeep: false }],
  };
}

/** `npm start` says nothing, but its line in package.json does. */
function behindTask(command: string[], folder: string): { command: string[]; cwd: string } {
  const { kind, cwd } = whatIsLaunched(command, folder);
  const tasks = kind === 'task' ? tasksIn(cwd) : {};
  const name = command.find((word) => Object.hasOwn(tasks, word));
  if (!name) return { command, cwd: folder };
  return { command: ['sh', '-c', [tasks[`pre${name}`], tasks[name]].filter(Boolean).join(' && ')], cwd };
}

function tasksIn(folder: string): Record<string, string> {
  try {
    return (
      (JSON.parse(readTextFile(join(folder, 'package.json'))) as { scripts?: Record<string, string> })
        .scripts ?? {}
    );
  } catch {
    return {};
  }
}

function scriptOf(command: string[], folder: string): string | undefined {
  const { kind, name, cwd } = whatIsLaunched(command, folder);
  if (kind === 'script' || kind === 'task') {
    const path = resolve(ownFileOf(command, folder)!);
    // Node finds `dist/index` without its ending.
    return existsSync(`${path}.js`) ? `${path}.js` : path;
  }
  if (kind === 'package' || kind === 'url') return undefined;
  const module = fileOfModule(name, cwd);
  if (kind === 'module') return module;
  // As in `uv run notes`, or `.venv/bin/notes`: a command that a Python project installs from its own code.
  const project =
    /^(.*)[\\/]\.?venv[\\/]/.exec(resolve(cwd, name))?.[1] ?? (command.includes('run') ? cwd : undefined);
  return project && existsSync(join(project, 'pyproject.toml')) ? join(project, 'start') : undefined;
}

function fileOfModule(name: string, cwd: string): string | undefined {
  return ['', 'src']
    .map((base) => resolve(cwd, base, ...name.split('.')))
    .flatMap((path) => [join(path, '__main__.py'), `${path}.py`])
    .find((path) => existsSync(path));
}

const manifestsIn = (folder: string): string[] =>
  Object.keys(BY_MANIFEST).filter((name) => existsSync(join(folder, name)));

function projectOf(from: string): string | undefined {
  let folder = from;
  // A build may have a package.json of its own, which only sets the kind of module.
  for (; !isShared(folder); folder = dirname(folder))
    if (manifestsIn(folder).length > 0 && !OUTPUT.test(basename(folder))) return folder;
  const isPackage = (path: string): boolean =>
    ['__init__.py', '__main__.py'].some((name) => existsSync(join(path, name)));
  // A Python package imports its neighbours.
  for (folder = from; !isShared(folder) && isPackage(folder);) folder = dirname(folder);
  return folder === from ? undefined : folder;
}

/** Such a folder holds much else. */
function isShared(folder: string): boolean {
  return folder === dirname(folder) || [homedir(), tmpdir()].some((path) => holds(folder, path));
}

const holds = (folder: string, path: string): boolean => `${path}${sep}`.startsWith(`${folder}${sep}`);

/** A build's folder counts when the server may run from it. */
export function isSourceFolder({ script, buildsFirst }: Sources, { isDeep }: Scope, path: string): boolean {
  const name = basename(path);
  if (!isDeep || (buildsFirst && OUTPUT.test(name))) return false;
  if (holds(path, script)) return true;
  if (NOT_SOURCE.test(name) || (OUTPUT.test(name) && extname(script) !== '')) return false;
  return !['pyvenv.cfg', 'conda-meta'].some((mark) => existsSync(join(path, mark)));
}

/** Editors' lock and swap files begin with a dot. */
export function isSourceFile({ script, endings }: Sources, path: string): boolean {
  return path === script || (endings.includes(extname(path)) && !/^\.|\.d\.[cm]?ts$/.test(basename(path)));
}
