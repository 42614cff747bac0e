// Starts the built app for a benchmark, and measures its processes.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { _electron } from '@playwright/test';
import { ensureElectron } from '../../scripts/electron-runtime.mjs';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Each would lead the app out of the scratch home, to the user's own configs and transcripts. */
const LEADS_HOME = /^(\w+_HOME|CLAUDE_CONFIG_DIR|OPENCODE_\w+)$/;

/** Call it first. Where there is no display, it runs this script again under xvfb-run and exits. */
export function ensureDisplay() {
  if (process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return;
  const screen = ['-a', '-s', '-screen 0 1600x1000x24'];
  const { status, error } = spawnSync('xvfb-run', [...screen, ...process.argv], { stdio: 'inherit' });
  if (error) console.error('This benchmark needs a display. Install xvfb, or set DISPLAY.');
  process.exit(status ?? 1);
}

export const APP_ARGUMENTS = [ROOT, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];

/** `userHome` is a scratch folder. */
export function environmentOf(userHome, home = join(userHome, '.weighbridge')) {
  // Node would parse every extra authority at each start, and few users have any.
  const isKept = (name) => !LEADS_HOME.test(name) && name !== 'NODE_EXTRA_CA_CERTS';
  const inherited = Object.entries(process.env).filter(([name]) => isKept(name));
  return { ...Object.fromEntries(inherited), HOME: userHome, WEIGHBRIDGE_HOME: home };
}

/** The caller closes `app`. */
export async function launchApp(userHome, { home = join(userHome, '.weighbridge'), args = [] } = {}) {
  const executablePath = await ensureElectron();
  // Not `process.getCreationTime()`, which on Linux is up to a second early.
  const started = Date.now();
  const app = await _electron.launch({
    executablePath,
    args: [...APP_ARGUMENTS, ...args],
    env: environmentOf(userHome, home),
  });
  const page = await app.firstWindow();
  await page.waitForURL(/^weighbridge:/, { waitUntil: 'commit' });
  return { app, page, home, started };
}

export function processIds(app) {
  return app.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid));
}

/** Proportional set size in bytes, which counts a shared page once over all who share it. Linux only. */
export function pssOf(pids) {
  const kibibytesOf = (pid) => {
    try {
      return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]);
    } catch {
      return 0; // It has exited.
    }
  };
  return 1024 * pids.reduce((sum, pid) => sum + kibibytesOf(pid), 0);
}
