import { expect, it } from 'vitest';
import { shortLabel } from './short-label';

it('drops a scope only where the rest still names the server', () => {
  expect(['@acme/server-files', '@acme/mcp', 'files'].map(shortLabel)).toEqual([
    'server-files',
    '@acme/mcp',
    'files',
  ]);
});
