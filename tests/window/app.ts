import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, test as base, expect } from '@playwright/test';
import { ensureElectron } from '../../scripts/electron-runtime.mjs';
import { ROOT } from '../support/paths';
import { withDisplay } from './display';

export { expect };

/** These would lead the app to the real configs and transcripts of whoever runs the tests. */
const HOST_FOLDERS = /^((XDG_\w+|CODEX|GEMINI_CLI|COPILOT)_HOME|CLAUDE_CONFIG_DIR|OPENCODE_\w+)$/;

// Tests reach no outside host, and Node would parse every authority in this file at each start.
delete process.env.NODE_EXTRA_CA_CERTS;
// Playwright sets this for its own output. Beside a user's NO_COLOR, it puts a warning in each Node server's log.
delete process.env.FORCE_COLOR;

/** Each start has a new home, and would otherwise compile everything again. */
const NODE_COMPILE_CACHE = join(ROOT, 'node_modules/.cache/weighbridge-tests');

let current = { launched: [], folders: [], problems: [] };

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'weighbridge-window-'));
  current.folders.push(folder);
  return folder;
}

/** Starts the built app under a scratch HOME. Pass an earlier `home` to start it again on the same data. */
export async function launchApp({ home, args = [], env = {}, colorScheme = 'light' } = {}) {
  const userHome = scratchFolder();
  home ??= join(userHome, '.weighbridge');
  const inherited = Object.entries(process.env).filter(([name]) => !HOST_FOLDERS.test(name));
  const app = await _electron.launch({
    executablePath: await ensureElectron(),
    args: [ROOT, ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...args],
    env: {
      ...Object.fromEntries(inherited),
      NODE_COMPILE_CACHE,
      HOME: userHome,
      WEIGHBRIDGE_HOME: home,
      ...env,
    },
    colorScheme,
  });
  let closing;
  const close = () => (closing ??= app.close());
  current.launched.push(close);

  const { problems } = current;
  app.context().on('weberror', (error) => problems.push(error.error().stack));
  app.context().on('console', (message) => {
    if (message.text().includes('Content Security Policy')) problems.push(message.text());
  });
  const page = await app.firstWindow();
  await page.waitForURL(/^weighbridge:/);
  return { app, page, home, userHome, close };
}

/**
 * Closes every app after the test, and fails it on an uncaught error or a CSP violation in a window.
 * `problems` holds those; `launched` is `launchApp()` with its defaults.
 */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  display: [({}, use) => withDisplay(use), { scope: 'worker', auto: true }],
  problems: [
    // eslint-disable-next-line no-empty-pattern -- As above.
    async ({}, use) => {
      current = { launched: [], folders: [], problems: [] };
      await use(current.problems);
      for (const close of current.launched) await close();
      for (const folder of current.folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
      expect(current.problems).toEqual([]);
    },
    { auto: true },
  ],
  // eslint-disable-next-line no-empty-pattern -- As above.
  launched: async ({}, use) => use(await launchApp()),
});

/** Native dialogs cannot be driven, so these answer for the user. A null path dismisses the dialog. */
export const answerSaveDialog = (app, path) =>
  app.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: !filePath, filePath: filePath ?? '' });
  }, path);

export const answerOpenDialog = (app, path) =>
  app.evaluate(({ dialog }, filePath) => {
    dialog.showOpenDialog = async () => ({ canceled: !filePath, filePaths: filePath ? [filePath] : [] });
  }, path);

export const clickMenu = (app, commandId) =>
  app.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), commandId);
