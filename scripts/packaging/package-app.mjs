import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ensureElectron } from '../electron-runtime.mjs';
import { ensurePackages } from '../setup/packages.mjs';
import { ensureBuilt } from '../setup/stamps.mjs';
import { readJson, ROOT, runStep } from '../setup/steps.mjs';
import { install, onPath } from '../setup/system.mjs';
import { runForge } from './forge-node.mjs';

const FAILURE = 'The app could not be packaged. Fix what Forge reports above.';

/** Packages the app. Returns a warning if it holds a stand-in for the Electron that package.json asks for. */
export async function packageApp() {
  ensurePackages();
  ensureBuilt();
  const runtime = dirname(await ensureElectron());
  const wanted = readJson(join(ROOT, 'node_modules/electron/package.json')).version;
  const found = process.platform === 'linux' ? readFileSync(join(runtime, 'version'), 'utf8').trim() : wanted;
  if (found === wanted) return runForge(['package'], FAILURE);

  const zips = mkdtempSync(join(tmpdir(), 'weighbridge-electron-'));
  try {
    // Forge takes a runtime only as a zip that is named like Electron's own download.
    const zip = join(zips, `electron-v${wanted}-linux-${process.arch}.zip`);
    runStep([ensureSevenZip(), 'a', '-mx=0', '-bso0', '-bsp0', zip, '.'], 'Electron could not be zipped.', {
      cwd: runtime,
    });
    runForge(['package'], FAILURE, { WEIGHBRIDGE_ELECTRON_ZIP_DIR: zips });
  } finally {
    rmSync(zips, { recursive: true, force: true });
  }
  return (
    `Warning: this build holds Electron ${found}, not ${wanted}. It is for tests only: do not release it.\n` +
    `Once Electron's download is in reach, run \`npx install-electron\` and build again.`
  );
}

/** The program is `7zz` on Debian 12, and `7z` later. */
export function ensureSevenZip() {
  const find = () => onPath('7zz') ?? onPath('7z');
  if (!find()) install(['7zip'], 'Packaging');
  return find();
}
