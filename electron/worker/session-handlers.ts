import { listingAnatomy } from '../../shared/anatomy/listing-anatomy';
import { buildBaseline, serialiseBaseline } from '../../shared/baseline/build-baseline';
import type { offerQueries } from '../../shared/ipc/offer-procedures';
import type { Handlers } from '../../shared/ipc/procedure';
import { buildBudget } from '../../shared/measure/budget';
import { OfferIndex } from '../../shared/offers/offer-index';
import { buildOverview } from '../../shared/overview/build-overview';
import type { OverviewSources } from '../../shared/overview/scope';
import { callsOfTotal, pageOf } from '../../shared/overview/selection';
import { serverPage } from '../../shared/overview/server-page';
import { exportServer } from '../export/export-server';
import { exportSession } from '../export/export-session';
import { ruleSettingsOf } from '../hosts/rule-settings';
import { lastOverview, rememberOverview } from '../overview/last-overview';
import { OverviewBuilder, type OverviewRequest } from '../overview/overview-builder';
import { measuredSession } from '../sessions/findings/call-details';
import { findInSession } from '../sessions/findings/find-in-session';
import { perRevision, type OpenSession } from '../sessions/open-session';
import { valuesInResults } from '../sessions/recorded-calls';
import { pruneSessions, removeSessions, type Removed } from '../sessions/remove-sessions';
import { expireSessions } from '../settings/retention';
import { transcripts } from '../transcripts/transcripts';
import type { LibraryProcedures } from './library-procedures';
import type { SessionLibrary } from './session-library';

type Names =
  'listSessions' | 'getSessionList' | 'getReport' | 'getBudget' | 'getLog' | 'baselineText' | 'writeExport';

const budgetOf = perRevision(({ fold }) => buildBudget(fold));

/** Queries about a session as a whole. */
export function sessionHandlers(library: SessionLibrary): Handlers<Pick<LibraryProcedures, Names>> {
  return {
    listSessions: () => library.list(),
    getSessionList: () => library.list().then(() => library.packedSummaries()),
    getReport: ({ session: id }) => library.use(id, ({ session }) => session.report()),
    getBudget: ({ session: id }) => library.use(id, ({ session }) => budgetOf(session)),
    getLog: ({ session: id, maxLines }) => library.use(id, ({ session }) => session.fold.log(maxLines)),
    writeExport: ({ session: id, format, path }) =>
      library.useWhole(id, ({ session }) => exportSession(session, format, path)),
    baselineText: ({ session: id }) =>
      library.useWhole(id, ({ session }) => {
        const report = session.report();
        const { baseline } = buildBaseline([measuredSession(session)], new Date());
        return { text: serialiseBaseline(baseline), label: report.header.label };
      }),
  };
}

function findingsOf(session: OpenSession): ReturnType<typeof findInSession> {
  const { label, cwd } = session.report().header;
  return findInSession(session, { settingsOf: (host) => ruleSettingsOf(host, label, cwd) });
}

/** Queries about where a session's bytes go. */
export function findingHandlers(
  library: SessionLibrary,
): Handlers<Pick<LibraryProcedures, 'getFindings' | 'getListingAnatomy'>> {
  return {
    getFindings: ({ session: id }) => library.useWhole(id, ({ session }) => findingsOf(session)),
    getListingAnatomy: ({ session: id }) =>
      library.use(id, ({ session }) => listingAnatomy(session.report())),
  };
}

const indexes = new WeakMap<OpenSession, OfferIndex>();

function offerIndexOf(session: OpenSession): OfferIndex {
  let index = indexes.get(session);
  if (!index) {
    index = new OfferIndex(session.fold.rows, (row) => session.readMessage(row) ?? new Uint8Array());
    indexes.set(session, index);
  }
  return index;
}

/** Queries about resources and prompts. */
export function offerHandlers(
  library: SessionLibrary,
): Handlers<typeof offerQueries & Pick<LibraryProcedures, 'valueSources'>> {
  return {
    getOfferGroups: ({ session: id }) => library.use(id, ({ session }) => offerIndexOf(session).groups()),
    valueSources: ({ session: id, names }) =>
      library.use(id, ({ session }) => ({
        inResults: valuesInResults(session, names),
        capabilities: offerIndexOf(session).capabilities(),
      })),
    getOffers: ({ session: id, group }) =>
      library.use(id, ({ session }) => offerIndexOf(session).offers(group)),
  };
}

type OverviewNames =
  | 'buildOverview'
  | 'totalCalls'
  | 'writeServerPage'
  | 'getObservedText'
  | 'hasHistory'
  | 'eraseHistory'
  | 'setHistoryReading'
  | 'removeSession'
  | 'getLastOverview'
  | 'expireSessions'
  | 'pruneSessions';

/** Queries about all sessions and transcripts together, and their removal. */
export function overviewHandlers(library: SessionLibrary): Handlers<Pick<LibraryProcedures, OverviewNames>> {
  const overview = new OverviewBuilder(library.digests);
  async function gather(request: OverviewRequest): Promise<OverviewSources> {
    await overview.awaitHistory(library.history.current());
    return overview.gather(request);
  }
  async function forget<Result extends Removed>(removed: Result): Promise<Result> {
    for (const id of removed.ids) await library.forget(id);
    return removed;
  }
  return {
    async buildOverview(request) {
      const built = buildOverview(await gather(request));
      rememberOverview(request, built);
      return built;
    },
    getLastOverview: lastOverview,
    // No new reading starts here, so that the calls are those of the total on screen.
    totalCalls: async ({ total, offset, limit, ...request }) =>
      pageOf(callsOfTotal(await overview.gather(request), total), offset, limit),
    writeServerPage: async ({ row, format, path, ...request }) =>
      exportServer(serverPage(await gather(request), row), format, path),
    getObservedText: (address) => transcripts.textOf(address),
    async hasHistory() {
      const hasAny = await transcripts.hasAny();
      // Overview is then the first screen, and is about to ask.
      if (hasAny) library.history.start();
      return hasAny;
    },
    eraseHistory: () => library.history.change(() => transcripts.erase()),
    setHistoryReading: ({ reading }) => library.history.change(() => transcripts.setReading(reading)),
    removeSession: ({ session }) =>
      forget(
        library.isExternal(session) ? { ids: [session], bytes: 0, live: [] } : removeSessions([session]),
      ),
    async expireSessions({ days, dryRun }) {
      const expired = await expireSessions(library.digests, days, dryRun);
      return dryRun ? expired : forget(expired);
    },
    async pruneSessions({ olderThanMs, dryRun }) {
      const removed = await pruneSessions(library.digests, olderThanMs, dryRun);
      return dryRun ? removed : forget(removed);
    },
  };
}
