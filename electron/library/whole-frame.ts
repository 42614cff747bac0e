import { InputError } from '../../shared/errors';
import type { OpenSession } from './open-session';

/** A row's stored bytes. Null if they were not kept, or only in part. */
export function wholeFrame(session: OpenSession, row: number): Uint8Array | null {
  const { rows } = session.fold;
  if (row >= rows.length) throw new InputError(`This session has no row ${row}.`);
  return rows.location(row).cutAt === undefined ? session.readMessage(row) : null;
}
