// Hosts' configs name a script in the home folder, so an upgrade or a move has one file to put right.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { InputError } from '../../shared/errors';
import { describeFileError } from '../files/file-error';
import { builtFile, homeFolder } from '../files/paths';
import { writeAtomically } from '../files/write-atomically';
import { ADDED, batchHoldBack, shellHoldBack } from '../proxy/held-back';
import { belongsToAnotherUser } from './edit-host-file';
import type { HostConfig } from './read-config';

const ON_WINDOWS = process.platform === 'win32';
/** cmd.exe reads arguments a second time, so it is used only where a variable has to be set or held back. */
const NEEDS_LAUNCHER = !ON_WINDOWS || Boolean(process.versions.electron);
const SIGNATURE = 'Written by Weighbridge.';
/** What an AppImage sets as it starts. */
const APPIMAGE_NAMES = [
  'APPIMAGE',
  'APPDIR',
  'ARGV0',
  'OWD',
  'PATH',
  'LD_LIBRARY_PATH',
  'XDG_DATA_DIRS',
  'GSETTINGS_SCHEMA_DIR',
];

export function launcherPath(): string {
  return join(homeFolder(), 'bin', ON_WINDOWS ? 'weighbridge.cmd' : 'weighbridge');
}

/** The words that start `run` from an empty environment. `setsRuntime`: the entry has variables that Node reads. */
export function wrapperStart(setsRuntime = false): string[] {
  const { runtime, cli, home } = thisInstall();
  return NEEDS_LAUNCHER || setsRuntime ? [launcherPath(), 'run'] : [runtime, cli, 'run', '--home', home];
}

/** Points every wrapped entry at this install. */
export async function installLauncher(install: Install = thisInstall()): Promise<void> {
  const path = launcherPath();
  if (belongsToAnotherUser(homeFolder()))
    throw new InputError(
      `${homeFolder()} belongs to another user, who could not use what root writes there. Run this as that user.`,
    );
  await mkdir(dirname(path), { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new InputError(`Cannot write ${path}: ${describeFileError(error)}. No config was changed.`);
  });
  await writeAtomically(path, ON_WINDOWS ? batchFile(install) : shellScript(install), { mode: 0o755 });
}

/** Rewrites a script of ours that lets a server's variables reach the wrapper. */
export async function upgradeLauncher(): Promise<void> {
  const script = await readFile(launcherPath(), 'utf8').catch(() => '');
  if (script.includes(SIGNATURE) && !script.includes(ADDED)) await installLauncher();
}

/** Why watched servers are not being recorded, if `installLauncher` would put it right. */
export function launcherProblem(configs: HostConfig[]): string | null {
  const path = launcherPath();
  if (!existsSync(path)) {
    const isNamed = configs.some(({ servers }) => servers.some(({ raw }) => raw?.command === path));
    return isNamed ? `Watched servers cannot start, because ${path} is missing.` : null;
  }
  const gone = filesNeededBy(path).find((file) => !existsSync(file));
  if (gone === undefined) return null;
  const hasRemote = configs.some(({ servers }) =>
    servers.some(({ watched, transport }) => watched && transport === 'http'),
  );
  const unrecorded = `run unrecorded${hasRemote ? ', and remote ones cannot start' : ''}`;
  return `Weighbridge has moved, so watched servers ${ON_WINDOWS ? 'cannot start' : unrecorded}: ${gone} is gone.`;
}

/** A comment for `filesNeededBy`. The escapes keep a path inert in both kinds of script. */
function needsComment(install: Install): string {
  const escape = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;
  return `Needs: ${JSON.stringify(filesOf(install)).replace(/[%^&|<>]/g, escape)}`;
}

function filesNeededBy(launcher: string): string[] {
  try {
    const files: unknown = JSON.parse(
      /^(?:#|rem) Needs: (.*)/m.exec(readFileSync(launcher, 'utf8'))?.[1] ?? '[]',
    );
    return Array.isArray(files) ? files.map(String) : [];
  } catch {
    // A script that the user has rewritten is theirs to keep working.
    return [];
  }
}

/** An AppImage is mounted at a new path each time, which only its own Electron knows. */
function nodeArguments({ cli, appImage }: Install): string[] {
  if (!appImage) return [cli];
  const start = `process.argv[1] = path.join(process.execPath, "..", ${JSON.stringify(cli)}); import(url.pathToFileURL(process.argv[1]))`;
  // Where it sees no --no-sandbox, the AppImage may put one first, and Node would refuse it.
  // Here it only holds the place of the script's path.
  return ['-e', start, '--', '--no-sandbox'];
}

function shellScript(install: Install): string {
  const { runtime, home, appImage } = install;
  const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
  const isThere = filesOf(install).map((file) => `[ -f ${quote(file)} ]`);
  const prepare = [
    shellHoldBack(['HOME', 'WEIGHBRIDGE_HOME', ...(appImage ? APPIMAGE_NAMES : [])]),
    `export ELECTRON_RUN_AS_NODE=1 HOME=${quote(homedir())}`,
    // An AppImage needs the system's tools to mount itself.
    ...(appImage ? ['export PATH="/usr/bin:/bin${WEIGHBRIDGE_HELD_PATH:+:$WEIGHBRIDGE_HELD_PATH}"'] : []),
  ];
  // dash drops variables with names such as `api-key`. With -p, bash reads no start-up file.
  return `#!${existsSync('/bin/bash') ? '/bin/bash -p' : '/bin/sh'}
# ${SIGNATURE} Hosts start watched servers through this file.
# ${needsComment(install)}
if [ "$1" != run ]; then
  echo 'weighbridge: This launcher only knows "run".' >&2
  exit 2
fi
shift
if [ -x ${quote(runtime)} ] && ${isThere.join(' && ')}; then
${prepare.join('\n')}
  exec ${quote(runtime)} ${nodeArguments(install).map(quote).join(' ')} run --home ${quote(home)} "$@"
fi
repair='To repair it, open Weighbridge or run: weighbridge hosts repair'
while :; do
  case $1 in
    --) shift; break ;;
    --label | --home) shift; shift ;;
    --url | --url=* | --url-env | --url-env=* | --header* | --bearer-env*)
      echo "weighbridge: Weighbridge has moved or gone, so this remote server cannot be reached. $repair" >&2
      exit 1 ;;
    --*) shift ;;
    *) break ;;
  esac
done
echo "weighbridge: Weighbridge has moved or gone, so this server runs unrecorded. $repair" >&2
exec "$@"
`;
}

function batchFile(install: Install): string {
  const { runtime, cli, home } = install;
  const quote = (text: string): string => `"${text.replaceAll('%', '%%')}"`;
  return [
    '@echo off',
    'setlocal DisableDelayedExpansion',
    `rem ${SIGNATURE} Hosts start watched servers through this file.`,
    `rem ${needsComment(install)}`,
    // This file is UTF-8. Without `<nul`, chcp would swallow the host's first message.
    '"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul 2>nul',
    ...batchHoldBack(['WEIGHBRIDGE_HOME']),
    'set ELECTRON_RUN_AS_NODE=1',
    `set ${quote(`WEIGHBRIDGE_HOME=${home}`)}`,
    `${quote(runtime)} ${quote(cli)} %*`,
    '',
  ].join('\r\n');
}

export interface Install {
  /** Node, Electron acting as Node, or an AppImage that holds Electron. */
  runtime: string;
  /** In an AppImage, this is relative to the folder of its Electron. */
  cli: string;
  home: string;
  appImage?: boolean;
}

/** This copy of Weighbridge, by paths that outlast the process and, where they can, an upgrade. */
export function thisInstall(
  execPath = process.execPath,
  cli = builtFile('cli.cjs'),
  { APPIMAGE, APPDIR }: NodeJS.ProcessEnv = process.env,
): Install {
  const home = homeFolder();
  // The variables may belong to another AppImage, such as the editor whose terminal this is.
  if (APPIMAGE && APPDIR && isInside(APPDIR, execPath) && isInside(APPDIR, cli))
    return { runtime: APPIMAGE, cli: relative(dirname(execPath), cli), home, appImage: true };
  // Homebrew deletes a version's folder when it upgrades Node, and keeps a link to the current one.
  const linked = execPath.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  return { runtime: existsSync(linked) ? linked : execPath, cli, home };
}

/** The files without which it cannot start. Outside Electron, an asar archive is one file. */
export function filesOf({ runtime, cli, appImage }: Install): string[] {
  return appImage ? [runtime] : [runtime, cli.replace(/(?<=\.asar)[\\/].*$/, '')];
}

function isInside(folder: string, path: string): boolean {
  return existsSync(folder) && path.startsWith(realpathSync(folder) + sep);
}
