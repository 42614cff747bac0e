import type { Handlers } from '../../../shared/ipc/call';
import { buildOverview } from '../../../shared/overview/build-overview';
import type { LibraryCalls } from '../library-calls';
import { pruneSessions, removeSessions, type Removed } from '../remove-sessions';
import type { SessionLibrary } from '../session-library';

type Names = 'buildOverview' | 'removeSession' | 'pruneSessions';

/** Questions about all sessions together, and their removal. */
export function overviewHandlers(library: SessionLibrary): Handlers<Pick<LibraryCalls, Names>> {
  async function forget(removed: Removed): Promise<Removed> {
    for (const id of removed.ids) await library.forget(id);
    return removed;
  }
  return {
    buildOverview: async ({ configs, sinceMs }) =>
      buildOverview({ ...(await library.digests.all()), configs, sinceMs, now: Date.now() }),
    removeSession: ({ session }) =>
      forget(
        library.isExternal(session) ? { ids: [session], bytes: 0, live: [] } : removeSessions([session]),
      ),
    async pruneSessions({ olderThanMs, dryRun }) {
      const removed = await pruneSessions(library.digests, olderThanMs, dryRun);
      return dryRun ? removed : forget(removed);
    },
  };
}
