import type { ServerSpec } from './server-spec';
import { labelOfUrl } from './server-url';

interface Runner {
  /** The words that must come before the package, such as `dlx`. Any one of these lists will do. */
  verbs?: string[][];
  /** Flags whose value is the package. */
  naming?: string[];
  /** Other flags that take a value. */
  valued?: (flag: string) => boolean;
  withoutVersion: (name: string) => string;
}

const oneOf = (flags: string): ((flag: string) => boolean) => {
  const known = new Set(flags.split(' '));
  return (flag) => known.has(flag);
};

const NPM: Runner = {
  naming: ['-p', '--package'],
  valued: oneOf(
    '--registry --cache --prefix --userconfig --loglevel --node-options -w --workspace -c --call',
  ),
  withoutVersion: (name) => name.replace(/(?<=.)@[^/]*$/, ''),
};

const PYTHON: Runner = {
  naming: ['--from', '--spec'],
  valued: oneOf(
    '-p --python -w --with --with-editable --with-requirements -i --index --index-url --default-index ' +
      '--extra-index-url -f --find-links -c --constraints --directory --project --env-file --cache-dir ' +
      '--exclude-newer --prerelease --refresh-package --pip-args',
  ),
  withoutVersion: (name) => name.split(/[@=<>~![ ]/)[0]!,
};

// Nearly all of Docker's many flags take a value, so the ones that do not are listed.
const isDockerSwitch = oneOf(
  '--rm --init --interactive --tty --detach --privileged --read-only --quiet --publish-all --no-healthcheck --sig-proxy',
);

const DOCKER: Runner = {
  verbs: [['run'], ['container', 'run']],
  valued: (flag) => (flag.startsWith('--') ? !isDockerSwitch(flag) : /^-[itdqP]*[^itdqP]$/.test(flag)),
  withoutVersion: (name) => name.split('@')[0]!.replace(/:[^/:]*$/, ''),
};

const RUNNERS = new Map<string, Runner>([
  ['npx', NPM],
  ['bunx', NPM],
  ['pnpx', NPM],
  ['npm', { ...NPM, verbs: [['exec'], ['x']] }],
  ['bun', { ...NPM, verbs: [['x']] }],
  ['pnpm', { ...NPM, verbs: [['dlx']] }],
  ['yarn', { ...NPM, verbs: [['dlx']] }],
  ['uvx', PYTHON],
  ['uv', { ...PYTHON, verbs: [['tool', 'run']] }],
  ['pipx', { ...PYTHON, verbs: [['run']] }],
  ['docker', DOCKER],
  ['podman', DOCKER],
]);

const INTERPRETER = /^(node|nodejs|bun|deno|tsx|ts-node|python[\d.]*|py|uv|ruby|php|java|dotnet|sh|bash)$/;
export const SCRIPT = /\.([cm]?[jt]s|py|rb|php|jar|dll|sh)$/i;
/** Names that many servers share, whose sessions would pass for one server's. */
const COMMON_NAME = /^((index|main|__main__)\.\w+|npm|pnpm|yarn)$/;
const BUILD_FOLDER = /^(\.|dist|build|out|lib|src|bin|[A-Za-z]:|)$/;
const PRELOADS = new Set(['-r', '--require', '--import', '--loader']);
/** A URL or a path is no package's name, and a URL may hold a password. */
const PACKAGE_NAME = /^@?\w[\w.-]*(:\d+)?(\/[\w.-]+)*$/;

/** The package that a command starts, without its version. */
export function packageOf(command: string[]): string | undefined {
  const [program = '', ...args] = withoutCmd(command);
  const runner = RUNNERS.get(programName(program));
  const named = runner && namedPackage(runner, args);
  if (named) return named;
  const folders = startedFile(command).split(/[\\/]/);
  const at = folders.lastIndexOf('node_modules');
  const [first, second] = at < 0 ? [] : folders.slice(at + 1);
  if (!first || first.startsWith('.')) return undefined;
  return first.startsWith('@') ? second && `${first}/${second}` : first;
}

/** The package, else the script's or the program's name, or for `index.js` and the like its project's; of a URL, the host and path. */
export function defaultLabel(spec: ServerSpec): string {
  if (spec.kind === 'demo') return 'demo';
  if (spec.kind === 'http') return labelOfUrl(spec.url);
  const [program = '', ...args] = withoutCmd(spec.command);
  const script = scriptOf(program, args);
  const name = fileName(script ?? program).replace(/\.(exe|cmd|bat)$/i, '') || 'server';
  const project = COMMON_NAME.test(name) ? projectOf(script ?? '', spec.cwd ?? '') : undefined;
  return packageOf(spec.command) ?? project ?? name;
}

/** The script that a command starts, or else its program. */
export function startedFile(command: string[]): string {
  const [program = '', ...args] = withoutCmd(command);
  return scriptOf(program, args) ?? program;
}

function projectOf(script: string, cwd: string): string | undefined {
  const path = /^([\\/]|[A-Za-z]:)/.test(script) ? script : `${cwd}/${script}`;
  const folder = path
    .split(/[\\/]/)
    .slice(0, -1)
    .findLast((name) => !BUILD_FOLDER.test(name));
  return folder === '..' ? undefined : folder;
}

function namedPackage(runner: Runner, args: string[]): string | undefined {
  const verb = (runner.verbs ?? [[]]).find((words) => words.every((word, at) => args[at] === word));
  if (!verb) return undefined;
  const clean = (text = ''): string | undefined => PACKAGE_NAME.exec(runner.withoutVersion(text))?.[0];
  for (let at = verb.length; at < args.length; at++) {
    const arg = args[at]!;
    if (!arg.startsWith('-')) return clean(arg);
    const [flag = '', ...value] = arg.split('=');
    if (runner.naming?.includes(flag)) {
      const name = clean(value.length > 0 ? value.join('=') : args[++at]);
      if (name) return name;
    } else if (arg !== '--' && value.length === 0 && runner.valued?.(flag)) at++;
  }
  return undefined;
}

function scriptOf(program: string, args: string[]): string | undefined {
  if (!INTERPRETER.test(programName(program))) return undefined;
  return args.find((arg, at) => {
    const before = args[at - 1] ?? '';
    if (before === '-m') return true;
    return SCRIPT.test(arg) && !arg.startsWith('-') && !PRELOADS.has(before) && !/^-[ce]$/.test(before);
  });
}

function withoutCmd(command: string[]): string[] {
  if (programName(command[0] ?? '') !== 'cmd') return command;
  const rest = command.slice(command.findIndex((arg) => /^\/c$/i.test(arg)) + 1);
  return rest.length === 1 && !rest[0]!.includes('\\') ? rest[0]!.trim().split(/\s+/) : rest;
}

function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1)!;
}

function programName(path: string): string {
  return fileName(path)
    .toLowerCase()
    .replace(/\.(exe|cmd|bat)$/, '');
}
