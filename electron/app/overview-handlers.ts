import type { Handlers } from '../../shared/ipc/call';
import type { overviewCalls, Removal } from '../../shared/ipc/overview-calls';
import type { Removed } from '../library/remove-sessions';
import { afterRemoval } from './after-removal';
import { currentHostConfigs, entryById } from './host-handlers';
import type { Services } from './services';

const removalOf = ({ ids, bytes, live }: Removed): Removal => ({
  sessions: ids.length,
  bytes,
  skipped: live.length,
});

export function overviewHandlers({ window, library, weigher }: Services): Handlers<typeof overviewCalls> {
  async function conclude(removed: Removed): Promise<Removal> {
    await afterRemoval(window, removed.ids);
    return removalOf(removed);
  }

  return {
    getOverview: async ({ sinceMs }) =>
      library.call('buildOverview', { configs: await currentHostConfigs(), sinceMs }),
    async weighServers({ ids }) {
      const configs = await currentHostConfigs();
      await weigher.weigh(ids.map((id) => entryById(configs, id).entry));
    },
    cancelWeighing: () => weigher.cancel(),
    removeSession: async (input) => conclude(await library.call('removeSession', input)),
    async pruneSessions(input) {
      const removed = await library.call('pruneSessions', input);
      return input.dryRun ? removalOf(removed) : conclude(removed);
    },
  };
}
