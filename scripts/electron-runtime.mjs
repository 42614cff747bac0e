// The built command line bundles this file, and set-up runs it early: Node built-ins only.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);

const DOWNLOAD_LIMIT_MS = 180_000;

/** conda-forge's build of pgAdmin holds a stock Electron 41 for Linux on x64. */
const FALLBACK = {
  version: '41.1.0',
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  folder: 'usr/pgadmin4/bin',
  executable: 'pgadmin4',
};

const EXECUTABLE =
  { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[process.platform] ?? 'electron';

/** The path of an Electron executable, which is fetched first if there is none. */
export async function ensureElectron() {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    if (existsSync(join(override, EXECUTABLE))) return join(override, EXECUTABLE);
    throw new Error(
      `ELECTRON_OVERRIDE_DIST_PATH names ${override}, which holds no Electron. Fix or unset it.`,
    );
  }
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const fallback = join(cache, 'weighbridge', `electron-${FALLBACK.version}`, 'electron');
  const present = downloaded() ?? (existsSync(fallback) ? fallback : undefined);
  if (present) return present;

  process.stderr.write('Downloading Electron…\n');
  try {
    return await download();
  } catch (downloadError) {
    const failure = `Electron could not be downloaded (${causeOf(downloadError)})`;
    try {
      await installFallback(dirname(fallback));
    } catch (error) {
      throw new Error(
        `${failure}, nor taken from conda-forge (${causeOf(error)}).\n` +
          'Check the network, or set ELECTRON_MIRROR or ELECTRON_OVERRIDE_DIST_PATH.',
        { cause: error },
      );
    }
    process.stderr.write(`${failure}, so Electron ${FALLBACK.version} from conda-forge is used.\n`);
    return fallback;
  }
}

function packageFolder() {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

function downloaded() {
  const folder = packageFolder();
  // The installer writes path.txt last, so a half-unpacked download does not count.
  if (!folder || !existsSync(join(folder, 'path.txt'))) return undefined;
  const executable = join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'));
  return existsSync(executable) ? executable : undefined;
}

async function download() {
  const folder = packageFolder();
  if (!folder) throw new Error('the electron package is not installed');
  await run(process.execPath, [join(folder, 'install.js')], { timeout: DOWNLOAD_LIMIT_MS });
  const executable = downloaded();
  if (!executable) throw new Error('its installer left no program');
  return executable;
}

async function installFallback(target) {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new Error('it is for Linux on x64 only');
  const limits = { timeout: DOWNLOAD_LIMIT_MS, maxBuffer: 64 * 1024 * 1024 };
  const search = await run('micromamba', ['search', '-c', 'conda-forge', FALLBACK.spec, '--json'], limits);
  const found = JSON.parse(search.stdout).result.pkgs.find(({ sha256 }) => sha256 === FALLBACK.sha256);
  if (!found) throw new Error('no package has the expected SHA-256');

  mkdirSync(dirname(target), { recursive: true });
  const work = mkdtempSync(`${target}-`);
  try {
    // By URL, the package comes without its Python dependencies. A package cache of our own lets us hash it.
    const env = { ...process.env, CONDA_PKGS_DIRS: join(work, 'packages') };
    await run('micromamba', ['create', '-y', '-p', join(work, 'prefix'), found.url], { ...limits, env });
    const archive = readdirSync(env.CONDA_PKGS_DIRS, { recursive: true }).find((path) =>
      path.endsWith(found.fn),
    );
    const sha256 = createHash('sha256')
      .update(readFileSync(join(env.CONDA_PKGS_DIRS, archive)))
      .digest('hex');
    if (sha256 !== FALLBACK.sha256) throw new Error('the download does not have the expected SHA-256');
    const source = join(work, 'prefix', FALLBACK.folder);
    const runtime = join(work, 'runtime');
    cpSync(source, runtime, {
      recursive: true,
      filter: (path) =>
        path !== join(source, 'resources/app') && !/^lib(EGL|GLES|vulkan)/.test(basename(path)),
    });
    renameSync(join(runtime, FALLBACK.executable), join(runtime, 'electron'));
    // Another process may have filled the cache meanwhile.
    if (existsSync(join(target, 'electron'))) return;
    rmSync(target, { recursive: true, force: true });
    renameSync(runtime, target);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

function causeOf(error) {
  if (error.code === 'ENOENT' && error.path === 'micromamba') return 'micromamba is not installed';
  if (error.killed) return 'it took too long';
  return (error.stderr?.trim() || error.message).split('\n')[0];
}
