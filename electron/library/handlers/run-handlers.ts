import { compareSides } from '../../../shared/compare/compare-sides';
import type { Handlers } from '../../../shared/ipc/call';
import { summariseChange } from '../../../shared/replay/run-change';
import type { LibraryCalls } from '../library-calls';
import { recordedCalls } from '../recorded-calls';
import type { SessionLibrary } from '../session-library';
import { settingsOf } from '../settings';
import { sideOf } from './side-of';

/** Nobody asked for this comparison, and a larger one would hold up every other answer for seconds. */
const MAX_COMPARED_FRAMES = 200_000;

/** Questions about one run of a server among its others. */
export function runHandlers(
  library: SessionLibrary,
): Handlers<Pick<LibraryCalls, 'getRunChange' | 'replaySource'>> {
  return {
    replaySource: ({ session: id }) =>
      library.useWhole(id, ({ session }) => ({
        ...recordedCalls(session),
        header: session.report().header,
        external: library.isExternal(id),
      })),

    async getRunChange({ session: id, against: wanted }) {
      const { header, declared, frames } = await library.useWhole(id, ({ session }) => session.report());
      if (!declared || library.isExternal(id)) return null;
      const others = library.summaries().filter((summary) => summary.id !== id);
      const pin = settingsOf(header.label).pinned_session;
      const against =
        others.find((other) => other.id === wanted) ??
        others.find((other) => other.id === pin) ??
        others.find(
          ({ label, external, declaredBytes, startedAt }) =>
            label === header.label && !external && declaredBytes !== null && startedAt < header.started_at,
        );
      if (!against || frames + against.frames > MAX_COMPARED_FRAMES) return null;
      const [server] = compareSides(await sideOf(library, against.id), await sideOf(library, id), 0).servers;
      return server ? { against: against.id, pinned: against.id === pin, ...summariseChange(server) } : null;
    },
  };
}
