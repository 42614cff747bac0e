import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { defineConfig } from 'vitest/config';

/** A file that changes its process gets one of its own. The rest share theirs, and what those have loaded. */
const CHANGES_PROCESS =
  /vi\.(mock|doMock|stub|spyOn|useFake|setConfig)|process\.env\S* =|chdir|setHomeFolder|defineProperty/;

const files = globSync('{shared,electron,renderer,scripts,tests}/**/*.test.ts');
const isolated = files.filter((path) => CHANGES_PROCESS.test(readFileSync(path, 'utf8')));
const sharing = files.filter((path) => !isolated.includes(path));

export default defineConfig({
  test: {
    // Much of a test's time goes to waiting for processes, so a small machine can run several.
    maxWorkers: 4,
    globalSetup: 'tests/support/global-setup.ts',
    projects: [
      { name: 'isolated', include: isolated },
      { name: 'shared', include: sharing, isolate: false },
    ].map((project) => ({
      test: {
        ...project,
        setupFiles: ['tests/support/setup.ts'],
        // Generous, since tests start real processes. Speed is the benchmark's job.
        testTimeout: 60_000,
        hookTimeout: 60_000,
      },
    })),
  },
});
