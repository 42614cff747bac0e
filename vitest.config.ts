import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{shared,electron,renderer,scripts,tests}/**/*.test.ts'],
    setupFiles: ['tests/support/setup.ts'],
    // Most of a test's time goes to waiting for processes, so a small machine can run several.
    maxWorkers: 3,
    // Generous, since tests start real processes. Speed is the benchmark's job.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
