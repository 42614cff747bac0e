import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import config from '../../forge.config';

// Forge's own packages need a newer Node than the tests do.
vi.mock('@electron-forge/maker-deb', () => ({ MakerDeb: class {} }));
vi.mock('@electron-forge/plugin-fuses', () => ({ FusesPlugin: class {} }));

test('a finished macOS app is signed ad hoc, and a signature that does not verify fails the build', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'weighbridge-forge-'));
  vi.stubEnv('PATH', folder);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  const codesign = '#!/bin/sh\necho "$*" >> "$0.log"; [ "$1" != --verify ]\n';
  writeFileSync(join(folder, 'codesign'), codesign, { mode: 0o755 });
  const finish = (platform) => config.hooks.postPackage(config, { platform, outputPaths: [folder] });

  await finish('linux');
  await expect(finish('darwin')).rejects.toThrow('codesign --verify');
  expect(readFileSync(join(folder, 'codesign.log'), 'utf8').trim().split('\n')).toEqual([
    `--sign - --force --deep ${folder}/Weighbridge.app`,
    `--verify --deep ${folder}/Weighbridge.app`,
  ]);
});
