import { expect, test, vi } from 'vitest';
import { FIRST_SPAN_MS } from '../../shared/overview/overview';
import { scratchFolder } from '../../tests/support/cli';
import { transcripts } from '../transcripts/transcripts';
import { lastOverview, rememberOverview } from './last-overview';

const request = { configs: [], sinceMs: FIRST_SPAN_MS, hosts: null };
const overviewOf = (sessions, partial = null) => ({
  disk: { sessions },
  history: { conversations: 0, partial },
});

test('only a whole Overview of the opening scope is kept, and it is erased with the history', async () => {
  vi.stubEnv('WEIGHBRIDGE_HOME', scratchFolder());
  rememberOverview({ ...request, sinceMs: null }, overviewOf(1001));
  rememberOverview({ ...request, hosts: ['Codex'] }, overviewOf(1002));
  rememberOverview({ ...request, project: '/work' }, overviewOf(1003));
  rememberOverview(request, overviewOf(1004, { done: 1, total: 2 }));
  rememberOverview(request, overviewOf(1005));
  await expect.poll(lastOverview, { timeout: 20_000 }).toEqual(overviewOf(1005));

  await transcripts.erase();
  expect(await lastOverview()).toBeNull();
});
