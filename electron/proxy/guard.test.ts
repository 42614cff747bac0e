import { spawn, type ChildProcess } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { guardWindowsTree } from './guard';
import { isMissingOnWindows } from './launch';

vi.mock('node:child_process', { spy: true });
// As on Windows, where a Store alias can be listed but not opened.
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, existsSync: (path: string) => !path.includes('WindowsApps') && fs.existsSync(path) };
});

function scratch(inner: string) {
  const root = mkdtempSync(join(tmpdir(), 'weighbridge-windows-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, inner), { recursive: true });
  return { root, folder: join(root, inner) };
}

test('a Store alias is not a missing command', () => {
  const { root, folder } = scratch('WindowsApps');
  writeFileSync(join(folder, 'python.exe'), '');
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  const missing = ['python', 'python.exe', 'ruby'].map((program) =>
    isMissingOnWindows({ command: [program], env: { Path: folder }, cwd: root }),
  );
  platform.mockRestore();
  expect(missing).toEqual([false, false, true]);
});

test("the Windows guard ends a dead child's descendants, and spares those that only share an id", async () => {
  const sleepers = Array.from({ length: 5 }, () => spawn('sleep', ['60']));
  onTestFinished(() => sleepers.forEach((each) => each.kill()));
  const [child, grandchild, older, later, olderThanChild] = sleepers.map(({ pid }) => pid);
  const [deadRoot, began] = [99_999_999, Date.now() - 1000];
  const table = [
    [grandchild, child, began + 20],
    [child, deadRoot, began + 10],
    [older, deadRoot, began - 10],
    [later, deadRoot, began + 600_000],
    [olderThanChild, child, began + 5],
  ];
  const { root, folder } = scratch('System32/WindowsPowerShell/v1.0');
  const lines = table.map((row) => `${row.join(' ')}\\r\\n`).join('');
  writeFileSync(join(folder, 'powershell.exe'), `#!/bin/sh\nprintf '${lines}'\n`, { mode: 0o755 });
  vi.stubEnv('SystemRoot', root);
  onTestFinished(() => void vi.unstubAllEnvs());
  const signals = () => sleepers.map(({ signalCode }) => signalCode);
  const lastGuard = () => vi.mocked(spawn).mock.results.at(-1)?.value as ChildProcess;
  const exitOf = (guard: ChildProcess) => new Promise((resolve) => guard.once('exit', resolve));

  guardWindowsTree(deadRoot, began)();
  expect([await exitOf(lastGuard()), ...signals()]).toEqual([0, null, null, null, null, null]);

  guardWindowsTree(deadRoot, began);
  lastGuard().stdin?.destroy();
  await exitOf(lastGuard());
  await expect.poll(signals).toEqual(['SIGKILL', 'SIGKILL', null, null, null]);
}, 30_000);
