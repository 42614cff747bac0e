import { commandsOfScript } from './command-line';
import { BRIDGE, isLauncherName, launchersNamed, NPM, type Launcher } from './launchers';

/** What a command starts, behind all its launchers. */
export interface Launched {
  kind: 'package' | 'url' | 'script' | 'module' | 'task' | 'program';
  /** A package without its version, a URL, or a name or path as it was typed. A task has its runner's name. */
  name: string;
  /** The working folder, after any launcher has changed it. */
  cwd: string;
}

export const SCRIPT = /\.([cm]?[jt]s|[jt]sx|py|rb|php|jar|dll|sh|ps1|go)$/i;
/** A URL or a path is no package's name, and a URL may hold a password. */
const PACKAGE_NAME = /^@?\w[\w.-]*(:\d+)?(\/[\w.-]+)*$/;
const URL_START = /^https?:\/\//i;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const OUR_WRAPPER = /(^|[\\/])(weighbridge(\.cmd|\.exe|@[\w.^~-]+)?|dist[\\/]cli\.cjs)$/i;
const MAX_LAUNCHERS = 12;

export function whatIsLaunched(command: string[], cwd = '', depth = 0): Launched {
  const [program = '', ...args] = command;
  const name = programName(program);
  const itself = fileLaunched(SCRIPT.test(program) ? 'script' : 'program', program, cwd);
  if (depth > MAX_LAUNCHERS) return itself;
  const next = (words: string[], folder = cwd): Launched => whatIsLaunched(words, folder, depth + 1);

  const wrapped = OUR_WRAPPER.test(program) && args[0] === 'run' ? behindWrapper(args) : [];
  if (wrapped[0] === '--url' && wrapped[1]) return { kind: 'url', name: wrapped[1], cwd };
  if (wrapped.length > 0) return next(wrapped);
  const url = BRIDGE.test(itself.kind === 'package' ? itself.name : name) && args.find(isUrl);
  if (url) return { kind: 'url', name: url, cwd };
  if (name === 'cmd') {
    const rest = args.slice(args.findIndex((arg) => /^\/[ck]$/i.test(arg)) + 1);
    const line = rest.length === 1 ? rest[0]! : rest.map(quoteForCmd).join(' ');
    return throughShell(line, cwd, next) ?? itself;
  }
  for (const launcher of launchersNamed(name)) {
    const found = throughLauncher(launcher, name, args, cwd, next);
    if (found) return found;
  }
  return itself;
}

type Next = (command: string[], cwd: string) => Launched;

function throughLauncher(
  launcher: Launcher,
  program: string,
  args: string[],
  from: string,
  next: Next,
): Launched | undefined {
  const { starts, withoutVersion = (text: string): string => text } = launcher;
  const packageIn = (text: string): string | undefined => PACKAGE_NAME.exec(withoutVersion(text))?.[0];
  let verbs = launcher.verbs ?? [[]];
  let cwd = from;
  let named: string | undefined;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    const hasVerb = verbs.some((words) => words.length === 0);
    if (arg.startsWith('-')) {
      const [flag = '', ...joined] = arg.split('=');
      const value = (): string => (joined.length > 0 ? joined.join('=') : (args[++at] ?? ''));
      if (launcher.shell?.test(flag)) return throughShell(value(), cwd, next);
      if (/^(-m|--module)$/.test(flag) && /^(py|uv)/.test(program)) {
        const [module, rest] = [value(), args.slice(at + 1)];
        const inner = next([module.replaceAll('_', '-'), ...rest], cwd);
        return inner.kind === 'program' ? { kind: 'module', name: module, cwd } : inner;
      }
      if (launcher.naming?.includes(flag)) named = [named, packageIn(value())].find(Boolean);
      else if (launcher.moving?.includes(flag)) cwd = joinPath(cwd, value());
      else if (starts === 'script' && /^(-[ce]|--eval)$/.test(flag) && program !== 'deno') return undefined;
      else if (arg !== '--' && launcher.valued?.(flag)) value();
      continue;
    }
    if (!hasVerb) {
      verbs = verbs.filter(([word]) => word === arg).map((words) => words.slice(1));
      if (verbs.length === 0) return undefined;
      continue;
    }
    const rest = args.slice(at + 1);
    if (starts === 'command') {
      if (!ASSIGNMENT.test(arg)) return next([arg, ...rest], cwd);
    } else if (starts === 'script') {
      const registry = /^(?:npm|jsr):(.+)/.exec(arg)?.[1];
      if (registry) return next(['npx', registry, ...rest], cwd);
      if (isUrl(arg) && program === 'deno') return { kind: 'url', name: arg, cwd };
      // FastMCP takes `server.py:app`.
      const script = arg.replace(/(?<=\.py):\w+$/, '');
      if (SCRIPT.test(script)) return next([script, ...rest], cwd);
    } else if (starts === 'task') {
      const inner = next([arg, ...rest], cwd);
      if (inner.kind === 'script') return inner;
      return { kind: 'task', name: program, cwd: arg.startsWith('.') ? joinPath(cwd, arg) : cwd };
    } else {
      const name = packageIn(arg);
      // Only a launcher's own package or image is looked through: any other says more than its arguments.
      if (starts === 'package' && SCRIPT.test(arg) && /^[^@].*[\\/]|\.(ts|py)$/.test(arg))
        return next([arg], cwd);
      if (name && isLauncherName(name)) {
        const inner = next(starts === 'image' && isLauncherName(rest[0] ?? '') ? rest : [name, ...rest], cwd);
        if (inner.kind !== 'program') return inner;
      }
      const chosen = named ?? name;
      if (chosen) return { kind: 'package', name: chosen, cwd };
      return isUrl(arg.replace(/^git\+/, ''))
        ? { kind: 'url', name: arg.replace(/^git\+/, '').replace(/@[^/]*$/, ''), cwd }
        : { kind: 'task', name: program, cwd: joinPath(cwd, arg) };
    }
  }
  if (starts === 'task' && verbs.some((words) => words.length === 0))
    return { kind: 'task', name: program, cwd };
  return starts === 'script' && verbs.some((words) => words.length === 0)
    ? withoutExtension(program, args, cwd, next)
    : undefined;
}

/** As in `node dist/index`, `node .` and `bun run start`. */
function withoutExtension(program: string, args: string[], cwd: string, next: Next): Launched | undefined {
  const [first, ...rest] = args;
  if (!first || first.startsWith('-')) return undefined;
  if (/^(\.|run|task|start)$/.test(first)) return { kind: 'task', name: program, cwd };
  const inner = next([first, ...rest], cwd);
  return inner.kind === 'program' ? { ...inner, kind: 'script' } : inner;
}

/** The last command that is more than housekeeping. Those before it prepare for it. */
function throughShell(line: string, from: string, next: Next): Launched | undefined {
  let cwd = from;
  let last: Launched | undefined;
  for (const words of commandsOfScript(line)) {
    const command = words.slice(
      Math.max(
        0,
        words.findIndex((word) => !ASSIGNMENT.test(word)),
      ),
    );
    if (command[0] === 'cd') cwd = joinPath(cwd, command.at(-1)!);
    else if (!/^(echo|export|set|source|\.|exit|wait|sleep|true|rm|tee|cat|grep)$/.test(command[0]!))
      last = next(command, cwd);
  }
  return last;
}

/** The server's command, or `--url` and its URL. */
function behindWrapper(args: string[]): string[] {
  let at = 1;
  while (args[at]?.startsWith('-') && args[at] !== '--url')
    at += /^--(label|home|header|(url|header|bearer)-env)$/.test(args[at]!) ? 2 : 1;
  return args.slice(at);
}

/** A file inside node_modules is its package. */
function fileLaunched(kind: 'script' | 'program', path: string, cwd: string): Launched {
  const folders = path.split(/[\\/]/);
  const at = folders.lastIndexOf('node_modules');
  const [first, second] = at < 0 ? [] : folders.slice(at + 1);
  const name = first?.startsWith('@') ? second && `${first}/${second}` : first;
  if (!name || name.startsWith('.')) return { kind, name: path, cwd };
  return { kind: 'package', name: NPM.withoutVersion(name), cwd };
}

const isUrl = (word: string): boolean => URL_START.test(word);
const quoteForCmd = (word: string): string => (/^&&?$/.test(word) ? word : `'${word.replaceAll("'", '')}'`);

/** With forward slashes, for a path of any system: a recording may come from another. */
export function joinPath(cwd: string, path: string): string {
  const whole = /^([\\/~]|[A-Za-z]:)/.test(path) || !cwd ? path : `${cwd}/${path}`;
  const parts: string[] = [];
  for (const part of whole.split(/[\\/]/)) {
    if (part === '..' && parts.at(-1) && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && (part || parts.length === 0)) parts.push(part);
  }
  return parts.join('/');
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1)!;
}

function programName(path: string): string {
  const launcher = /node_modules[\\/](tsx|ts-node)[\\/]/.exec(path)?.[1];
  return (
    launcher ??
    fileName(path)
      .toLowerCase()
      .replace(/\.(exe|cmd|bat)$/, '')
  );
}
