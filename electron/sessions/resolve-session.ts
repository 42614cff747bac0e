import { extname, resolve } from 'node:path';
import { InputError } from '../../shared/errors';
import type { SessionSummary } from '../../shared/measure/report';
import { SCRIPT } from '../../shared/servers/launched';
import { countOf } from '../../shared/text/format';
import { recordingPath } from '../files/paths';
import { namesOrNone } from './session-names';
import { listSessions, tryStat } from './sessions-folder';

export const SESSION_HELP =
  '"last", a file, a label (LABEL~1 is the one before its newest), a name or an id prefix';
export const NO_SESSIONS = 'There are no sessions yet. Record one with "weighbridge probe --demo".';

const NEXT_STEP = '"weighbridge sessions" lists them.';

/**
 * The path of the recording that `reference` names: `last`, a file, a label, a name or an id prefix, in that order.
 * @throws InputError
 */
export async function resolveSession(reference: string): Promise<string> {
  const file = reference !== 'last' && tryStat(reference)?.isFile() ? resolve(reference) : undefined;
  if (file && !isScript(file)) return file;
  const { sessions: all } = await listSessions();
  const sessions = all.filter((session) => !session.discoveryOnly);
  if (file)
    return (sessions.find(({ label }) => label === reference) ?? byName(sessions, reference))?.path ?? file;
  if (reference === 'last' && !sessions[0]) throw new InputError(NO_SESSIONS);
  const found =
    reference === 'last'
      ? sessions[0]
      : (byLabel(sessions, reference) ?? byName(sessions, reference) ?? byIdPrefix(sessions, reference));
  if (found) return found.path;
  // A whole id also reaches what lists leave out: a discovery-only launch, or a file that will say what ails it.
  if (/^[\w.-]+$/.test(reference) && tryStat(recordingPath(reference))) return recordingPath(reference);
  let advice = NEXT_STEP;
  namesOrNone((damage) => (advice = damage));
  throw new InputError(`No file, label or session id matches "${reference}". ${advice}`);
}

/** A server's script or program gives its sessions their default label, and is itself no session. */
function isScript(path: string): boolean {
  return SCRIPT.test(path) || (extname(path) === '' && ((tryStat(path)?.mode ?? 0) & 0o100) !== 0);
}

function byLabel(sessions: SessionSummary[], reference: string): SessionSummary | undefined {
  const exact = sessions.find((session) => session.label === reference);
  const steps = /~(\d+)$/.exec(reference);
  if (exact || !steps) return exact;
  const label = reference.slice(0, steps.index);
  const labelled = label === 'last' ? sessions : sessions.filter((session) => session.label === label);
  const found = labelled[Number(steps[1])];
  if (found || labelled.length === 0) return found;
  throw new InputError(
    `"${reference}" goes too far back: "${label}" has ${countOf(labelled.length, 'session')}. ${NEXT_STEP}`,
  );
}

/** No name hides a whole id. */
function byName(sessions: SessionSummary[], name: string): SessionSummary | undefined {
  if (sessions.some(({ id }) => id === name)) return undefined;
  const names = namesOrNone();
  const named = sessions.filter(({ id }) => names.get(id) === name);
  if (named.length <= 1) return named[0];
  const ids = named.map(({ id }) => id).join(', ');
  throw new InputError(`${named.length} sessions are named "${name}". Give an id: ${ids}.`);
}

function byIdPrefix(sessions: SessionSummary[], prefix: string): SessionSummary | undefined {
  const matches = prefix ? sessions.filter((session) => session.id.startsWith(prefix)) : [];
  if (matches.length <= 1) return matches[0];
  const exact = matches.find((session) => session.id === prefix);
  if (exact) return exact;
  throw new InputError(`${matches.length} session ids start with "${prefix}". Give more of the id.`);
}
