import { defineConfig } from '@playwright/test';
import windowConfig from '../../playwright.config';

export default defineConfig({ ...windowConfig, testDir: '.', outputDir: '../../test-results' });
