// The hosts, and the Node that they need, are installed once into a cache outside the project.
import { existsSync, mkdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';

export const CACHE = resolve(process.env.HOST_RIG_CACHE ?? join(tmpdir(), 'weighbridge-hosts'));
export const NODE_FOLDER = join(CACHE, 'node');

export const programOf = (host) => join(CACHE, host.id, 'node_modules', host.program);

const works = async (command, ...args) => !(await execa(command, args, { reject: false })).failed;

/** Throws an error that lists what this machine lacks. */
export async function requireMachine() {
  if (process.platform !== 'linux' || process.arch !== 'x64')
    throw new Error('These tests need Linux on x64: they run offline in a network namespace.');
  const lacks = [];
  if (!(await works('unshare', '--net', '--mount', 'true')))
    lacks.push('root and `unshare` (util-linux), to make a network namespace');
  if (!['/usr/sbin', '/usr/bin', '/bin'].some((folder) => existsSync(join(folder, 'ip'))))
    lacks.push('`ip` (iproute2), to bring up its loopback');
  if (!existsSync(join(NODE_FOLDER, 'bin/node')) && !(await works('micromamba', '--version')))
    lacks.push(`\`micromamba\`, to install Node 24 into ${NODE_FOLDER}`);
  if (lacks.length > 0) throw new Error(`These tests need:\n${lacks.map((what) => `- ${what}`).join('\n')}`);
}

async function install(name, command, ...args) {
  console.error(`Installing ${name} into ${CACHE}`);
  mkdirSync(CACHE, { recursive: true });
  await execa('flock', [join(CACHE, `${name}.lock`), command, ...args]);
}

async function installedVersion(host) {
  const manifest = join(CACHE, host.id, 'node_modules', host.package, 'package.json');
  return existsSync(manifest) ? JSON.parse(await readFile(manifest, 'utf8')).version : null;
}

export async function ensureInstalled(host) {
  if (!existsSync(join(NODE_FOLDER, 'bin/node')))
    await install(
      'node',
      'micromamba',
      'create',
      '--yes',
      '--prefix',
      NODE_FOLDER,
      '-c',
      'conda-forge',
      'nodejs=24',
    );
  if ((await installedVersion(host)) === host.version && existsSync(programOf(host))) return;
  const release = `${host.package}@${host.version}`;
  await install(host.id, 'npm', 'install', '--ignore-scripts', '--prefix', join(CACHE, host.id), release);
}
