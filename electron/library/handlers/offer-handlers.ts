import type { Handlers } from '../../../shared/ipc/call';
import type { offerQuestions } from '../../../shared/ipc/offer-calls';
import { OfferIndex } from '../../../shared/offers/offer-index';
import type { OpenSession } from '../open-session';
import type { SessionLibrary } from '../session-library';

const indexes = new WeakMap<OpenSession, OfferIndex>();

export function offerIndexOf(session: OpenSession): OfferIndex {
  let index = indexes.get(session);
  if (!index) {
    index = new OfferIndex(session.fold.rows, (row) => session.readMessage(row) ?? new Uint8Array());
    indexes.set(session, index);
  }
  return index;
}

/** Questions about resources and prompts. */
export function offerHandlers(library: SessionLibrary): Handlers<typeof offerQuestions> {
  return {
    getOfferGroups: ({ session: id }) => library.use(id, ({ session }) => offerIndexOf(session).groups()),
    getOffers: ({ session: id, group }) =>
      library.use(id, ({ session }) => offerIndexOf(session).offers(group)),
  };
}
