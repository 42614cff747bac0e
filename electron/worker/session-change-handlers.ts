import { compareSides } from '../../shared/compare/compare-sides';
import type { Handlers } from '../../shared/ipc/procedure';
import type { ListedSession } from '../../shared/measure/session-list';
import { otherCauses } from '../../shared/replay/other-causes';
import { summariseChange } from '../../shared/replay/session-change';
import { isSamePlace, placeOf } from '../../shared/servers/label';
import type { LibraryProcedures } from './library-procedures';
import { modelChange } from './model-change';
import { readHeader } from '../sessions/open-session';
import { recordedCalls } from '../sessions/recorded-calls';
import type { SessionLibrary } from './session-library';
import { settingsOf } from '../settings/settings';
import { sideOf } from './compare-handlers';

/** Nobody asked for this comparison, and a larger one would hold up every other answer for seconds. */
const MAX_COMPARED_FRAMES = 200_000;

/** Queries about one run of a server among its others. */
export function sessionChangeHandlers(
  library: SessionLibrary,
): Handlers<Pick<LibraryProcedures, 'getSessionChange' | 'getModelChange' | 'replaySource'>> {
  return {
    replaySource: ({ session: id }) =>
      library.useWhole(id, ({ session }) => ({
        ...recordedCalls(session),
        header: session.report().header,
        external: library.isExternal(id),
      })),

    getModelChange: ({ session, against }) => modelChange(library, against, session),

    async getSessionChange({ session: id, against: wanted }) {
      const { header, declared, frames } = await library.useWhole(id, ({ session }) => session.report());
      if (!declared || library.isExternal(id)) return null;
      const others = library.summaries().filter((summary) => summary.id !== id);
      const pin = settingsOf(header.label).pinned_session;
      const place = placeOf(header);
      const isOwn = (summary: ListedSession): boolean => {
        const other = place.script === undefined ? undefined : readHeader(library.pathOf(summary.id));
        return !other || isSamePlace(place, placeOf(other)) !== false;
      };
      const against =
        others.find((other) => other.id === wanted && wanted !== pin) ??
        others.find((other) => other.id === pin && isOwn(other)) ??
        others.find(
          (other) =>
            other.label === header.label &&
            !other.external &&
            other.declaredBytes !== null &&
            other.startedAt < header.started_at &&
            isOwn(other),
        );
      if (!against || frames + against.frames > MAX_COMPARED_FRAMES) return null;
      const [before, now] = [await sideOf(library, against.id), await sideOf(library, id)];
      const [server] = compareSides(before, now, 0).servers;
      if (!server) return null;
      const change = summariseChange(server);
      const resultsDiffer =
        change.totals.growth?.bytes || server.findings.some(({ kind }) => kind.startsWith('call-'));
      return {
        ...change,
        against: against.id,
        pinned: against.id === pin,
        otherCauses: resultsDiffer ? otherCauses(before.servers[0]!, now.servers[0]!) : [],
      };
    },
  };
}
