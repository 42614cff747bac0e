// Hosts' configs name a script in the home folder, so an upgrade or a move has one file to put right.
import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../../shared/errors';
import { describeFileError } from '../library/file-error';
import { writeAtomically } from '../library/write-atomically';
import { builtFile, homeFolder } from '../paths';

export interface Install {
  /** Node, or Electron acting as Node. */
  runtime: string;
  cli: string;
  home: string;
}

const ON_WINDOWS = process.platform === 'win32';
/** cmd.exe reads arguments a second time, so it is used only where a variable has to be set. */
const NEEDS_LAUNCHER = !ON_WINDOWS || Boolean(process.versions.electron);

export function launcherPath(): string {
  return join(homeFolder(), 'bin', ON_WINDOWS ? 'weighbridge.cmd' : 'weighbridge');
}

/** The words that start `run` from an empty environment. */
export function wrapperStart(): string[] {
  const { runtime, cli, home } = thisInstall();
  return NEEDS_LAUNCHER ? [launcherPath(), 'run'] : [runtime, cli, 'run', '--home', home];
}

/** Points every wrapped entry at this install. */
export async function installLauncher(install: Install = thisInstall()): Promise<void> {
  if (!NEEDS_LAUNCHER) return;
  const path = launcherPath();
  await mkdir(dirname(path), { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new InputError(`Cannot write ${path}: ${describeFileError(error)}. No config was changed.`);
  });
  await writeAtomically(path, ON_WINDOWS ? batchFile(install) : shellScript(install), { mode: 0o755 });
}

function thisInstall(): Install {
  return { runtime: process.execPath, cli: builtFile('cli.js'), home: homeFolder() };
}

/** The shell sees an asar archive as one file. */
function onDisk(path: string): string {
  return path.replace(/(?<=\.asar)[\\/].*$/, '');
}

function shellScript({ runtime, cli, home }: Install): string {
  const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
  // dash drops variables with names such as `api-key`. With -p, bash reads no start-up file.
  return `#!${existsSync('/bin/bash') ? '/bin/bash -p' : '/bin/sh'}
# Written by Weighbridge. Hosts start watched servers through this file.
if [ "$1" != run ]; then
  echo 'weighbridge: This launcher only knows "run".' >&2
  exit 2
fi
shift
if [ -x ${quote(runtime)} ] && [ -f ${quote(onDisk(cli))} ]; then
  export ELECTRON_RUN_AS_NODE=1
  exec ${quote(runtime)} ${quote(cli)} run --home ${quote(home)} "$@"
fi
echo 'weighbridge: Weighbridge has moved or gone, so this server runs unrecorded. To repair: weighbridge hosts wrap NAME --apply' >&2
while :; do
  case $1 in
    --) shift; break ;;
    --label | --home) shift; shift ;;
    --*) shift ;;
    *) break ;;
  esac
done
exec "$@"
`;
}

function batchFile({ runtime, cli, home }: Install): string {
  const quote = (text: string): string => `"${text.replaceAll('%', '%%')}"`;
  return [
    '@echo off',
    'setlocal DisableDelayedExpansion',
    'rem Written by Weighbridge. Hosts start watched servers through this file.',
    // This file is UTF-8. Without `<nul`, chcp would swallow the host's first message.
    '"%SystemRoot%\\System32\\chcp.com" 65001 <nul >nul 2>nul',
    'set ELECTRON_RUN_AS_NODE=1',
    `set ${quote(`WEIGHBRIDGE_HOME=${home}`)}`,
    `${quote(runtime)} ${quote(cli)} %*`,
    '',
  ].join('\r\n');
}
