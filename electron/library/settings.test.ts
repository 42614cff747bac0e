import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../tests/support/cli';
import { ROOT } from '../../tests/support/paths';
import { settingsOf, updateSettings } from './settings';

afterEach(() => vi.unstubAllEnvs());

function settingsPath() {
  const home = scratchFolder();
  vi.stubEnv('WEIGHBRIDGE_HOME', home);
  return join(home, 'settings.json');
}

test('opens version 1, and changes one label without touching another', async () => {
  copyFileSync(join(ROOT, 'tests/fixtures/formats/settings-v1.json'), settingsPath());
  await Promise.all([
    updateSettings('other', () => ({ pinned_session: 'abc' })),
    updateSettings('other', () => ({ allowed_tools: ['run'] })),
  ]);
  expect(settingsOf('notes')).toEqual({
    label: 'notes',
    pinned_session: '3f9a1c2e',
    allowed_tools: ['save_note'],
  });
  expect(settingsOf('other')).toEqual({ label: 'other', pinned_session: 'abc', allowed_tools: ['run'] });
});

test('refuses a newer file by name, and leaves it as it is', async () => {
  const path = settingsPath();
  const text = '{"format":"weighbridge.settings","version":2}';
  writeFileSync(path, text);
  await expect(updateSettings('notes', () => ({}))).rejects.toThrow('weighbridge.settings version 2');
  expect(readFileSync(path, 'utf8')).toBe(text);
});
