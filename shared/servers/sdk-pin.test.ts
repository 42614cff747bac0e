import { expect, it } from 'vitest';
import { withSdkPin } from './sdk-pin';

it('pins after the runner, and only once', () => {
  expect(withSdkPin(['/opt/bin/uvx', 'dice', '-v'])).toEqual([
    '/opt/bin/uvx',
    '--with',
    'mcp<2',
    'dice',
    '-v',
  ]);
  expect(withSdkPin(['C:\\bin\\uv.exe', 'run', 'a.py'])).toEqual([
    'C:\\bin\\uv.exe',
    'run',
    '--with',
    'mcp<2',
    'a.py',
  ]);
  expect(withSdkPin(['uvx', '--with', 'mcp<2', 'dice'])).toBeUndefined();
  expect(withSdkPin(['python', 'a.py'])).toBeUndefined();
});
