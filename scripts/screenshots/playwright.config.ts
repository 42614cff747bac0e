import { defineConfig } from '@playwright/test';
import windowTests from '../../playwright.config';

export default defineConfig(windowTests, {
  testDir: '.',
  testMatch: '*.shots.ts',
  outputDir: '../../test-results',
});
