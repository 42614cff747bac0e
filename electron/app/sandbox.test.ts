import { afterEach, expect, test, vi } from 'vitest';
import { requireSandbox } from './sandbox';

const start = vi.hoisted(() => ({ isOff: true, appImage: true, showErrorBox: vi.fn() }));
vi.mock('electron', () => ({ app: { commandLine: { hasSwitch: () => start.isOff } }, dialog: start }));
vi.mock('../hosts/launcher', () => ({
  thisInstall: () => ({ runtime: process.execPath, appImage: start.appImage }),
}));
afterEach(() => {
  vi.restoreAllMocks();
  start.showErrorBox.mockClear();
});

test.each([
  [1000, { isOff: true, appImage: true }, true],
  [1000, { isOff: false, appImage: true }, false],
  [1000, { isOff: true, appImage: false }, false],
  [0, { isOff: true, appImage: true }, false],
])('for user %i with %o, the window is refused: %s', (uid, state, isRefused) => {
  Object.assign(start, state);
  vi.spyOn(process, 'getuid').mockReturnValue(uid);
  if (isRefused) expect(requireSandbox).toThrow(/user namespaces/);
  else requireSandbox();
  expect(start.showErrorBox).toHaveBeenCalledTimes(Number(isRefused));
});
