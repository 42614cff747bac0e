import { findInstallFailure, findKnownCause, launchHint, NEEDS_CREDENTIALS } from '../measure/known-causes';
import { asksForSignIn } from '../protocol/unauthorized';
import type { AnsweredCall, CensusCall, CensusRow } from './row';
import type { CensusServer, Fate } from './summary';

/** In the order in which they are shown. */
export const FATE_WORDING: Record<Fate, { label: string; meaning: string }> = {
  called: { label: 'Called', meaning: 'At least one call succeeded.' },
  'every-call-errored': {
    label: 'Every call errored',
    meaning: 'Each call ended in an error or a time-out.',
  },
  'no-call-defined': {
    label: 'No call defined',
    meaning: 'The catalogue names no call, and none was made automatically.',
  },
  'nothing-callable': {
    label: 'Nothing callable',
    meaning: 'It has no tool that the safe-call rule allows.',
  },
  'needs-credentials': {
    label: 'Needs credentials',
    meaning: 'It asked for a key or a token, or its catalogue says that it needs one.',
  },
  'never-answered': { label: 'Never answered', meaning: 'It did not get as far as listing its tools.' },
  'not-installed': {
    label: 'Could not be installed',
    meaning: 'Its runner gave up, so this says nothing of the server.',
  },
  'not-launched': {
    label: 'Not launched',
    meaning: 'Its runner is missing, its host would not start it, or its entry is incomplete.',
  },
};

export const FATES = Object.keys(FATE_WORDING) as Fate[];

export const ATTEMPTED_FATES = FATES.filter((fate) => fate !== 'not-launched');

/** The server itself never ran, so resuming tries it again. */
export const neverRan = (fate: Fate): boolean => fate === 'not-launched' || fate === 'not-installed';

/** Resuming tries such a server again too, since the user may have signed in meanwhile. */
export const wantsSignIn = ({ error }: { error: string | null }): boolean => asksForSignIn(error ?? '');

export function succeeded(call: CensusCall): call is AnsweredCall {
  return !('timeout' in call) && !call.is_error;
}

/** A handshake alone measures nothing, so it is not counted as a start. */
export function wasMeasured(row: CensusRow): boolean {
  return row.started && (row.declared_bytes > 0 || row.calls.length > 0);
}

/** callwitness's rows have no hint of their own. */
export function hintOf({ hint, error, stderr }: CensusRow): string | null {
  return hint ?? (error !== null && stderr ? (findKnownCause(stderr)?.hint ?? null) : null);
}

/** Older rows, and callwitness's, have only the runner's output. */
function installFailureOf(row: CensusRow): string | undefined {
  if (row.started || row.server_info) return undefined;
  return row.install_failure ?? findInstallFailure(row.stderr ?? '')?.summary;
}

const REFUSED_ACCESS =
  /\b401\b|unauthori[sz]ed|not authenticated|authentication (?:failed|required)|bad credentials/i;

function asksForCredentials(call: CensusCall): boolean {
  const words = ('error' in call && call.error) || '';
  return REFUSED_ACCESS.test(words) || findKnownCause(words) === NEEDS_CREDENTIALS;
}

export function fateOf(row: CensusRow): Fate {
  if (wasMeasured(row) && row.calls.some(succeeded)) return 'called';
  if (row.launched === false) return 'not-launched';
  if (!row.started && !row.server_info && !row.stderr && launchHint(row.error ?? '', row.command))
    return 'not-launched';
  if (installFailureOf(row)) return 'not-installed';
  if (wantsSignIn(row) || /^The server answered 40[13]:/.test(row.error ?? '')) return 'needs-credentials';
  if (/\bcredentials\b/.test(hintOf(row) ?? '') || row.calls.some(asksForCredentials))
    return 'needs-credentials';
  if (!wasMeasured(row)) return 'never-answered';
  if (row.calls.length > 0) return 'every-call-errored';
  if (row.needs_credentials) return 'needs-credentials';
  return row.not_auto_called.length >= row.tool_count ? 'nothing-callable' : 'no-call-defined';
}

/** The exit code of a runner that gave up is not the server's. */
export function errorOf(row: CensusRow): string | null {
  const cause = installFailureOf(row);
  return cause ? `It could not be installed. ${cause}` : row.error;
}

export function hasFailure({ error, hint, declaredBytes, callErrors, errorLike }: CensusServer): boolean {
  return Boolean(error ?? hint) || declaredBytes === null || callErrors.length + errorLike.length > 0;
}

export function measuredBetween(rows: readonly CensusRow[]): { from: string; to: string } | null {
  const times = rows.map((row) => row.measured_at).sort((a, b) => Date.parse(a) - Date.parse(b));
  return times.length > 0 ? { from: times[0]!, to: times.at(-1)! } : null;
}
