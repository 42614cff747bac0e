// `npm test` runs all but the heavy tests, and `npm test -- --all` those too.
// `npm test -- PATH…` runs some: those under tests/window go to Playwright.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ensurePackages } from './setup/packages.mjs';
import { ensureBuilt } from './setup/stamps.mjs';
import { main, ROOT, run, tool } from './setup/steps.mjs';
import { ensureDesktop, hasDisplay } from './setup/system.mjs';

/** Floods, and long walks through the window. With them, two cores come close to CI's 15 minutes. */
const HEAVY = {
  node: ['tests/chatty-server.test.ts', 'tests/census-run.test.ts', 'tests/faults/limits.test.ts'],
  window: ['accessibility.spec.ts', 'faults.spec.ts', 'census.spec.ts', 'check-setup.spec.ts'],
};

const given = process.argv.slice(2);
const args = given.filter((arg) => arg !== '--all');
const nodeArgs = given.length > 0 ? args : HEAVY.node.flatMap((path) => ['--exclude', path]);
const windowArgs = given.length > 0 ? args : ['--grep-invert', HEAVY.window.join('|')];
const isWindowTest = (arg) => /tests[\\/]window|\.spec\.ts|playwright\.config/.test(arg);

async function runNodeTests() {
  const [program, ...words] = tool('vitest');
  const [status] = await once(
    spawn(program, [...words, 'run', ...nodeArgs], { cwd: ROOT, stdio: 'inherit' }),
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
  const windowStatus = withWindow
    ? run([...tool('@playwright/test', 'playwright'), 'test', ...windowArgs])
    : 0;
  process.exitCode = node.value || windowStatus;
});
