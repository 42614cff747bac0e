import { listingAnatomy } from '../../../shared/anatomy/listing-anatomy';
import type { Handlers } from '../../../shared/ipc/call';
import { findInSession } from '../../findings/find-in-session';
import type { LibraryCalls } from '../library-calls';
import { perRevision } from '../per-revision';
import type { SessionLibrary } from '../session-library';

const findingsOf = perRevision(findInSession);

/** Questions about where a session's bytes go. */
export function findingHandlers(
  library: SessionLibrary,
): Handlers<Pick<LibraryCalls, 'getFindings' | 'getListingAnatomy'>> {
  return {
    getFindings: ({ session: id }) => library.useWhole(id, ({ session }) => findingsOf(session)),
    getListingAnatomy: ({ session: id }) =>
      library.use(id, ({ session }) => listingAnatomy(session.report())),
  };
}
