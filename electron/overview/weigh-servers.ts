import { messageOf } from '../../shared/errors';
import { whyNotStarted } from '../../shared/hosts/found-servers';
import { WEIGH_ORIGIN, type Weighing } from '../../shared/overview/overview';
import { withServer } from '../client/with-server';
import type { HostEntry } from '../hosts/find-servers';

interface WeighOptions {
  baseEnv: Promise<NodeJS.ProcessEnv>;
  timeoutMs?: number;
  signal: AbortSignal;
  onProgress: (weighing: Weighing, name: string) => void;
  onWarning: (message: string) => void;
  /** `reason` says how to get a sign-in. */
  onSignInNeeded?: (reason: string) => void;
}

/**
 * Launches entries one after another, lists their tools and stops them. The recordings hold the results,
 * and why a server did not open. Entries that their host would not start, or that cannot start, are left out.
 */
export async function weighServers(all: HostEntry[], options: WeighOptions): Promise<void> {
  const { timeoutMs, signal, onProgress, onWarning } = options;
  const entries = all.filter((entry) => whyNotStarted(entry) === null);
  for (const [done, { id, name, spec }] of entries.entries()) {
    if (signal.aborted) return;
    onProgress({ waiting: entries.slice(done).map((entry) => entry.id), total: entries.length }, name);
    const baseEnv = await options.baseEnv;
    if (signal.aborted) return;
    await withServer(
      { spec, origin: WEIGH_ORIGIN, entry: id, label: name, baseEnv, timeoutMs, signal, onWarning },
      ({ needsSignIn }, failure) => needsSignIn && failure && options.onSignInNeeded?.(failure),
    ).catch((error: unknown) => onWarning(`${name} could not be weighed: ${messageOf(error)}`));
  }
}
