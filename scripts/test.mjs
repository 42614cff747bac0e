// `npm test` runs every test. `npm test -- PATH…` runs some: those under tests/window go to Playwright.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ensurePackages } from './setup/packages.mjs';
import { ensureBuilt } from './setup/stamps.mjs';
import { main, ROOT, run, tool } from './setup/steps.mjs';
import { ensureDesktop, hasDisplay } from './setup/system.mjs';

const args = process.argv.slice(2);
const isWindowTest = (arg) => /tests[\\/]window|\.spec\.ts|playwright\.config/.test(arg);

async function runNodeTests() {
  const [program, ...words] = tool('vitest');
  const [status] = await once(
    spawn(program, [...words, 'run', ...args], { cwd: ROOT, stdio: 'inherit' }),
    'exit',
  );
  return status ?? 1;
}

await main(async () => {
  ensurePackages();
  ensureBuilt();
  const windowOnly = args.some(isWindowTest);
  const withWindow = windowOnly || args.length === 0;
  // A new machine downloads what the window needs while the other tests run.
  const [node, desktop] = await Promise.allSettled([
    windowOnly ? 0 : runNodeTests(),
    withWindow && ensureDesktop({ virtualDisplay: !hasDisplay() }),
  ]);
  for (const { status, reason } of [node, desktop]) if (status === 'rejected') throw reason;
  const windowStatus = withWindow ? run([...tool('@playwright/test', 'playwright'), 'test', ...args]) : 0;
  process.exitCode = node.value || windowStatus;
});
