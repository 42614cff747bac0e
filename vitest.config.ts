import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    globalSetup: 'tests/support/global-setup.ts',
    setupFiles: ['tests/support/setup.ts'],
    // Much of a test's time goes to waiting for processes, so a small machine can run several.
    maxWorkers: 4,
    // Generous, since tests start real processes. Speed is the benchmark's job.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      { extends: true, test: { name: 'node', include: ['{electron,renderer,scripts,tests}/**/*.test.ts'] } },
      // Pure logic leaves nothing behind, so its files share a process and what it has loaded.
      { extends: true, test: { name: 'pure', include: ['shared/**/*.test.ts'], isolate: false } },
    ],
  },
});
