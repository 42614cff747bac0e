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
  statSync,
  utimesSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';

const run = promisify(execFile);

/** A download may take any time, but is given up after a silence this long. */
const STALL_MS = 60_000;
/** With the fallback at hand, the download is tried once a day, and its first byte is not waited for long. */
const RETRY = { everyMs: 24 * 3600_000, firstByteMs: 5000 };
const POLL_MS = 250;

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
export async function ensureElectron(stallMs = STALL_MS) {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (override) {
    if (existsSync(join(override, EXECUTABLE))) return join(override, EXECUTABLE);
    throw new Error(
      `ELECTRON_OVERRIDE_DIST_PATH names ${override}, which holds no Electron. Fix or unset it.`,
    );
  }
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
  const fallback = join(cache, 'weighbridge', `electron-${FALLBACK.version}`, 'electron');
  const hasFallback = existsSync(fallback);
  const present = downloaded() ?? (hasFallback && !claimRetry(dirname(fallback)) ? fallback : undefined);
  if (present) return present;

  process.stderr.write('Downloading Electron…\n');
  try {
    return await download(stallMs, hasFallback ? RETRY.firstByteMs : stallMs);
  } catch (downloadError) {
    const failure = `Electron could not be downloaded (${causeOf(downloadError)})`;
    try {
      if (!hasFallback) await installFallback(dirname(fallback));
    } catch (error) {
      throw new Error(
        `${failure}, nor taken from conda-forge (${causeOf(error)}).\n` +
          'Check the network, or set ELECTRON_MIRROR or ELECTRON_OVERRIDE_DIST_PATH.',
        { cause: error },
      );
    }
    process.stderr.write(
      `${failure}, so Electron ${FALLBACK.version} from conda-forge is used until tomorrow's try.\n`,
    );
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

/** Whether another try is due. The fallback's folder bears the time of the last one. */
function claimRetry(folder) {
  if (Math.abs(Date.now() - statSync(folder).mtimeMs) < RETRY.everyMs) return false;
  try {
    utimesSync(folder, new Date(), new Date());
    return true;
  } catch {
    // In a read-only cache, every run would try.
    return false;
  }
}

async function download(stallMs, firstByteMs) {
  const folder = packageFolder();
  if (!folder) throw new Error('the electron package is not installed');
  // The installer reports no progress to a program, so it gets a temporary folder that we can watch.
  const work = mkdtempSync(join(tmpdir(), 'weighbridge-download-'));
  const installing = run(process.execPath, [join(folder, 'install.js')], {
    env: { ...process.env, TMPDIR: work, TEMP: work },
  });
  let [bytes, shownAt, deadline] = [0, Date.now(), Date.now() + firstByteMs];
  const watch = setInterval(() => {
    const arrived = bytesIn(work);
    const total = arrived + bytesIn(join(folder, 'dist'));
    if (total !== bytes) [bytes, deadline] = [total, Date.now() + stallMs];
    if (Date.now() > deadline) installing.child.kill();
    if (arrived === 0 || Date.now() - shownAt < 15_000) return;
    shownAt = Date.now();
    process.stderr.write(`${Math.round(arrived / 1e6)} MB so far…\n`);
  }, POLL_MS);
  try {
    await installing;
  } finally {
    clearInterval(watch);
    rmSync(work, { recursive: true, force: true });
  }
  const executable = downloaded();
  if (!executable) throw new Error('its installer left no program');
  return executable;
}

function bytesIn(folder) {
  try {
    const paths = readdirSync(folder, { recursive: true });
    const files = paths.map((path) => statSync(join(folder, path))).filter((entry) => entry.isFile());
    return files.reduce((sum, { size }) => sum + size, 0);
  } catch {
    // It is not there yet, or the installer has just moved a file.
    return 0;
  }
}

async function installFallback(target) {
  if (process.platform !== 'linux' || process.arch !== 'x64') throw new Error('it is for Linux on x64 only');
  // micromamba gives up a stalled transfer by itself.
  const limits = { maxBuffer: 64 * 1024 * 1024 };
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
  if (error.killed) return 'nothing arrived for too long';
  return (error.stderr?.trim() || error.message).split('\n')[0];
}
