// `npm test` runs every test. `npm test -- PATH…` runs some: those under tests/window go to Playwright.
import { ensurePackages } from './setup/packages.mjs';
import { ensureBuilt } from './setup/stamps.mjs';
import { main, run, tool } from './setup/steps.mjs';
import { ensureDesktop, hasDisplay } from './setup/system.mjs';

const args = process.argv.slice(2);
const isWindowTest = (arg) => /tests[\\/]window|\.spec\.ts|playwright\.config/.test(arg);

async function runWindowTests() {
  await ensureDesktop({ virtualDisplay: !hasDisplay() });
  return run([...tool('@playwright/test', 'playwright'), 'test', ...args]);
}

await main(async () => {
  ensurePackages();
  ensureBuilt();
  const windowOnly = args.some(isWindowTest);
  const nodeStatus = windowOnly ? 0 : run([...tool('vitest'), 'run', ...args]);
  const windowStatus = windowOnly || args.length === 0 ? await runWindowTests() : 0;
  process.exitCode = nodeStatus || windowStatus;
});
