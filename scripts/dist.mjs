// Makes every installer that this machine can, into out/installers, and names those that it cannot.
import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { runForge, runPackager } from './packaging/forge-node.mjs';
import { OUT, PACKAGED } from './packaging/layout.mjs';
import { ensureSevenZip, packageApp } from './packaging/package-app.mjs';
import { main, ROOT, say } from './setup/steps.mjs';
import { onPath } from './setup/system.mjs';

const INSTALLERS = join(OUT, 'installers');
const SYSTEMS = { linux: 'Linux', darwin: 'macOS', win32: 'Windows' };
const TARGETS = [
  { name: 'tar.gz', platform: 'linux', flag: '--linux', ending: '.tar.gz' },
  { name: 'deb', platform: 'linux', flag: '--linux', ending: '.deb' },
  { name: 'AppImage', platform: 'linux', flag: '--linux', ending: '.AppImage' },
  { name: 'dmg', platform: 'darwin', flag: '--mac', ending: '.dmg' },
  { name: 'nsis', platform: 'win32', flag: '--win', ending: '.exe' },
];

/** Runs a tool that writes into `folder`, and moves its product to the installers. */
function collect(folder, { ending }, build) {
  rmSync(folder, { recursive: true, force: true });
  build();
  const product = readdirSync(folder, { recursive: true }).find((path) => path.endsWith(ending));
  if (!product) throw new Error(`no ${ending} file was left in ${folder}`);
  const installer = join(INSTALLERS, basename(product));
  renameSync(join(folder, product), installer);
  rmSync(folder, { recursive: true, force: true });
  return `made ${relative(ROOT, installer)}`;
}

function withBuilder(target, variables) {
  const args = [target.flag, target.name, `--${process.arch}`, '--prepackaged', PACKAGED.app];
  args.push('--config', 'packaging/electron-builder.config.mjs', '--publish', 'never');
  return collect(join(OUT, 'builder'), target, () =>
    runPackager(['electron-builder'], args, 'electron-builder failed, as it reports above', variables),
  );
}

function debWithForge(target) {
  if (!onPath('dpkg')) return "not made: Forge's maker needs dpkg, which is not installed";
  const build = () =>
    runForge(['make', '--from-package'], 'Forge failed, as it reports above', {
      DPKG_DEB_COMPRESSOR_LEVEL: '1',
    });
  return `${collect(join(OUT, 'make'), target, build)}, with Forge's maker`;
}

function makeOffline(target) {
  if (target.name === 'deb') return debWithForge(target);
  if (target.name !== 'tar.gz')
    return "not made: its tools come from the same place as Electron's download, which was out of reach";
  return withBuilder(target, {
    ELECTRON_BUILDER_7ZIP_PATH: ensureSevenZip(),
    ELECTRON_BUILDER_COMPRESSION_LEVEL: '1',
  });
}

function makeOnline(target) {
  try {
    return withBuilder(target);
  } catch (error) {
    if (target.name !== 'deb') throw error;
    return debWithForge(target);
  }
}

await main(async () => {
  const standInWarning = await packageApp();
  rmSync(INSTALLERS, { recursive: true, force: true });
  mkdirSync(INSTALLERS);
  const outcomeOf = (target) => {
    if (target.platform !== process.platform) return `not made: it needs ${SYSTEMS[target.platform]}`;
    try {
      return standInWarning ? makeOffline(target) : makeOnline(target);
    } catch (error) {
      process.exitCode = 1;
      return `failed: ${error.message}`;
    }
  };
  const lines = TARGETS.map((target) => target.name.padEnd(10) + outcomeOf(target));
  say(`\n${lines.join('\n')}`);
  if (standInWarning) say(`\n${standInWarning}`);
});
