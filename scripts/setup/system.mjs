import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, dirname, resolve } from 'node:path';
import { ensureElectron } from '../electron-runtime.mjs';
import { run, runStep, say } from './steps.mjs';

const LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'];
const FONTS = '/usr/share/fonts';

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** Gets Electron and all that its window needs, and returns the executable. */
export async function ensureDesktop({ virtualDisplay = false } = {}) {
  const electron = await ensureElectron();
  if (process.platform !== 'linux') return electron;
  // Our children then find the same runtime, even under another HOME.
  process.env.ELECTRON_OVERRIDE_DIST_PATH = dirname(electron);
  const missing = [
    ...(missingLibraries(electron).length > 0 ? LIBRARIES : []),
    ...(hasFont() ? [] : ['fonts-dejavu-core']),
    ...(virtualDisplay && !(onPath('xvfb-run') && onPath('xauth')) ? ['xvfb', 'xauth'] : []),
  ];
  if (missing.length > 0) install(missing);
  const left = missingLibraries(electron);
  if (left.length > 0)
    throw new Error(`Electron still lacks ${left.join(', ')}. Install them, and try again.`);
  return electron;
}

export function install(packages, purpose = 'The window') {
  if (!onPath('apt-get')) {
    throw new Error(
      `${purpose} needs system packages. Install your system's equivalents of: ${packages.join(' ')}`,
    );
  }
  const command = () => ['apt-get', 'install', '-y', '--no-install-recommends', ...packages.map(currentName)];
  if (process.getuid() !== 0) {
    throw new Error(
      `${purpose} needs system packages. Run:\n  sudo apt-get update && sudo ${command().join(' ')}`,
    );
  }
  say(`Installing ${packages.join(', ')}…`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  // One unreachable source fails the update, but need not fail the install.
  run(['apt-get', 'update', '-qq'], { env, stdio: ['ignore', 2, 2] });
  runStep(command(), 'The system packages could not be installed. Fix what apt-get reports above.', { env });
}

/** Debian 13 and Ubuntu 24.04 added `t64` to the names of some libraries. */
function currentName(name) {
  return spawnSync('apt-cache', ['show', `${name}t64`]).stdout?.length > 0 ? `${name}t64` : name;
}

function missingLibraries(executable) {
  const lines = (spawnSync('ldd', [executable], { encoding: 'utf8' }).stdout ?? '').split('\n');
  return lines.filter((line) => line.endsWith('=> not found')).map((line) => line.trim().split(' ')[0]);
}

function hasFont() {
  if (spawnSync('fc-list').stdout?.length > 0) return true;
  return (
    existsSync(FONTS) && readdirSync(FONTS, { recursive: true }).some((name) => /\.[ot]t[fc]$/.test(name))
  );
}

/** The program's path, if it is on the PATH. */
export function onPath(program) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => resolve(folder, program))
    .find(existsSync);
}
