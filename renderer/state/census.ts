import { create } from 'zustand';
import type { CensusSetup, RunningCensus } from '../../shared/census/setup';
import type { ListedSession } from '../../shared/measure/session-list';
import { CENSUS_ORIGIN } from '../../shared/overview/overview';
import { bridge } from '../bridge';
import { attempt } from '../ui/notices';

interface CensusPlace {
  /** Null for the set-up. It outlives the view, so that the way back from a session leads here. */
  shown: string | null;
  setup: CensusSetup;
  running: RunningCensus | null;
}

export const useCensus = create<CensusPlace>(() => ({
  shown: null,
  setup: { source: { kind: 'quick' }, only: '' },
  running: null,
}));

/** A census lists its own sessions, which would bury the others in any other list. */
export function isInCensus({ origin, external }: ListedSession): boolean {
  return origin === CENSUS_ORIGIN && !external;
}

export function showCensus(shown: string | null): void {
  useCensus.setState({ shown });
}

export function changeSetup(change: Partial<CensusSetup>): void {
  useCensus.setState(({ setup }) => ({ setup: { ...setup, ...change } }));
}

export function followCensus(): void {
  bridge.on('censusChanged', (running) => useCensus.setState({ running }));
  attempt(
    bridge.getRunningCensus({}).then((running) => {
      if (running) useCensus.setState({ running, shown: running.census });
    }),
  );
}
