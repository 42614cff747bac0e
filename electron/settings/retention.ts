// Deletes old sessions, once the user has chosen how long to keep them. The wrapper never does.
import type { SessionDigest } from '../../shared/overview/digest';
import { CENSUS_ORIGIN } from '../../shared/overview/overview';
import { recordingPath } from '../files/paths';
import { removeSessions, type Removed } from '../sessions/remove-sessions';
import type { SessionDigests } from '../sessions/session-digests';
import { readNames } from '../sessions/session-names';
import { tryStat } from '../sessions/sessions-folder';
import { readRetentionDays, readSettings } from './settings';

export interface Expired extends Removed {
  /** As old as those that go, but pinned, named, or part of a census or a check. */
  spared: number;
}

const DAY_MS = 86_400_000;
/** Their results lead back to their frames, and may have been saved anywhere. */
const KEPT_ORIGINS = [CENSUS_ORIGIN, 'check'];

/** @throws InputError, and deletes nothing, if the pins or the names cannot be read. */
export async function expireSessions(
  source: SessionDigests,
  days: number,
  dryRun: boolean,
): Promise<Expired> {
  const { digests } = await source.all();
  const cutoff = Date.now() - days * DAY_MS;
  // By its file's time too: a server may have idled for weeks, and a recording may have just been copied here.
  const isOld = ({ id, endedAt }: SessionDigest): boolean =>
    endedAt < cutoff && (tryStat(recordingPath(id))?.mtimeMs ?? Infinity) < cutoff;
  const old = digests.filter(isOld);
  const chosen = new Set([...readNames().keys(), ...readSettings().map((each) => each.pinned_session)]);
  const going = old.filter(({ id, origin }) => !chosen.has(id) && !KEPT_ORIGINS.includes(origin));
  // The first reading of a year's sessions is long enough for a change of mind.
  const isWanted = dryRun || readRetentionDays() === days;
  const removed = removeSessions(isWanted ? going.map(({ id }) => id).sort() : [], dryRun);
  return { ...removed, spared: old.length - going.length };
}
