import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../tests/support/cli';
import { ROOT } from '../../tests/support/paths';
import { readModelChoice, removeHostSource, settingsOf, updateSettings } from './settings';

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
    allowed_for: '/srv/notes/server.js',
  });
  expect(settingsOf('other')).toEqual({ label: 'other', pinned_session: 'abc', allowed_tools: ['run'] });
});

test('keeps every field of version 1 through a change', async () => {
  const path = settingsPath();
  copyFileSync(join(ROOT, 'tests/fixtures/formats/settings-v1.json'), path);
  const before = JSON.parse(readFileSync(path, 'utf8'));
  await removeHostSource('/srv/notes');
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({ ...before, host_projects: [] });
  expect(readModelChoice()).toMatchObject({ model: 'small', baseUrl: 'http://127.0.0.1:8080/v1' });
});

test('refuses a newer file by name, and leaves it as it is', async () => {
  const path = settingsPath();
  const text = '{"format":"weighbridge.settings","version":2}';
  writeFileSync(path, text);
  await expect(updateSettings('notes', () => ({}))).rejects.toThrow('weighbridge.settings version 2');
  expect(readFileSync(path, 'utf8')).toBe(text);
});
