import type { Side } from '../../../shared/compare/side';
import { sideOfOpenSession } from '../load-side';
import type { SessionLibrary } from '../session-library';

/** `id` is a session's, or an opened baseline's. */
export async function sideOf(library: SessionLibrary, id: string): Promise<Side> {
  return library.baselines.side(id) ?? library.useWhole(id, ({ session }) => sideOfOpenSession(session));
}
