import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests/window',
  testMatch: '*.spec.ts',
  workers: 1,
  reporter: 'list',
  forbidOnly: Boolean(process.env.CI),
  // Generous, since each test starts Electron and real servers.
  timeout: 90_000,
  expect: { timeout: 20_000 },
});
