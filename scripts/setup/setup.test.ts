import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../tests/support/cli';
import { needsPackages } from './packages.mjs';
import { isStale, stampFile, stampOf } from './stamps.mjs';

function project() {
  const root = scratchFolder();
  const write = (path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), JSON.stringify(content));
  };
  write('package-lock.json', {
    packages: {
      '': {},
      'node_modules/a': { version: '2.0.0' },
      'node_modules/b': { version: '1.0.0', optional: true },
    },
  });
  return { root, write };
}

test('packages are needed until every required one has its locked version', () => {
  const { root, write } = project();
  expect(needsPackages(root)).toBe(true);
  write('node_modules/a/package.json', { version: '1.0.0' });
  expect(needsPackages(root)).toBe(true);
  write('node_modules/a/package.json', { version: '2.0.0' });
  expect(needsPackages(root)).toBe(false);
});

test('a linked node_modules is left alone', () => {
  const { root } = project();
  symlinkSync(scratchFolder(), join(root, 'node_modules'), 'junction');
  expect(needsPackages(root)).toBe(false);
});

test('a part goes stale with its own sources, not with tests or other parts', () => {
  const { root, write } = project();
  write('shared/a.ts', 'one');
  write('dist/commands.js', '');
  expect(isStale('node', root)).toBe(true);
  writeFileSync(stampFile('node', root), stampOf('node', root));
  write('shared/a.test.ts', '');
  write('renderer/b.ts', '');
  expect(isStale('node', root)).toBe(false);
  rmSync(join(root, 'shared/a.ts'));
  expect(isStale('node', root)).toBe(true);
});
