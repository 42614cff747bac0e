import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const SOURCE = ['{electron,renderer,shared,resources}/**/*.{ts,tsx}'];
const TESTS = ['**/*.test.ts', '**/*.test-support.ts'];

const BANS = {
  node: { regex: '^node:', message: 'Only electron/ runs on Node.' },
  electron: { regex: '^electron$', message: 'Only main.ts, preload.ts and electron/app/ import Electron.' },
  react: {
    regex: '^(react|react-dom|lucide-react)(/|$)',
    message: 'Only renderer/, shared/views/ and electron/reports/html/ use React.',
  },
  store: { regex: '^zustand(/|$)', message: 'Only renderer/ has stores.' },
};

const forbid = (files, ...patterns) => ({
  files,
  ignores: TESTS,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

// The rules that need types are in .oxlintrc.json.
export default defineConfig(
  { ignores: ['dist', 'out', 'test-results'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  {
    files: SOURCE,
    ignores: TESTS,
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'max-lines': ['error', 400],
    },
  },
  {
    files: ['{renderer,shared/views}/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  forbid(['shared/**'], ...Object.values(BANS)),
  {
    files: ['shared/**'],
    ignores: TESTS,
    rules: { 'no-restricted-globals': ['error', 'Buffer', 'process', 'window'] },
  },
  forbid(['shared/views/*.tsx'], BANS.node, BANS.electron, BANS.store),
  forbid(['renderer/**/*.{ts,tsx}'], BANS.node, BANS.electron),
  forbid(['electron/**'], BANS.electron, BANS.react, BANS.store),
  forbid(['electron/reports/html/**/*.{ts,tsx}'], BANS.electron, BANS.store),
  forbid(['electron/{main,preload}.ts', 'electron/app/**'], BANS.react, BANS.store),
);
