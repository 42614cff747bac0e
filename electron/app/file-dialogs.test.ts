import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { chooseJson, choosePath, chooseSavePath } from './file-dialogs';

const user = vi.hoisted(() => ({ picks: '', shown: undefined }));
vi.mock('electron', () => {
  const show = async (_window, { defaultPath }) => {
    user.shown = defaultPath;
    return { canceled: !user.picks, filePath: user.picks, filePaths: user.picks ? [user.picks] : [] };
  };
  return { dialog: { showOpenDialog: show, showSaveDialog: show } };
});

test('each dialog opens where the last choice was made, while that folder exists', async () => {
  const root = mkdtempSync(join(tmpdir(), 'weighbridge-dialogs-'));
  vi.stubEnv('WEIGHBRIDGE_HOME', join(root, 'home'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true });
  });
  const [first, second] = [join(root, 'first'), join(root, 'second')];
  for (const folder of [first, second]) mkdirSync(folder);
  const window = { show() {} };
  const open = () => chooseJson(window, 'Open');
  const save = () => chooseSavePath(window, { defaultPath: 'report.html' });
  const folder = () => choosePath(window, { properties: ['openDirectory'] });
  const startOf = async (dialog, picks = '') => {
    user.picks = picks;
    expect(await dialog()).toBe(picks || null);
    return user.shown;
  };

  expect(await startOf(open, join(first, 'a.json'))).toBeUndefined();
  expect(await startOf(save)).toBe(join(first, 'report.html'));
  expect(await startOf(save, join(second, 'b.html'))).toBe(join(first, 'report.html'));
  expect(await startOf(folder, first)).toBe(second);
  expect(await startOf(open)).toBe(first);
  rmSync(first, { recursive: true });
  expect(await startOf(save)).toBe('report.html');
});
