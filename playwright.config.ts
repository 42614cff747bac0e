import { defineConfig } from '@playwright/test';
import { hasDisplay } from './scripts/setup/system.mjs';

export default defineConfig({
  testDir: 'tests/window',
  testMatch: '*.spec.ts',
  // Windows on one display would take the focus from each other.
  workers: hasDisplay() ? 1 : 3,
  reporter: 'list',
  forbidOnly: Boolean(process.env.CI),
  // Generous, since each test starts Electron and real servers.
  timeout: 90_000,
  expect: { timeout: 20_000 },
});
