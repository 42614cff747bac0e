import { create } from 'zustand';
import { revealInline } from '../../shared/text/invisible';
import { bridge } from '../bridge';
import { attempt } from '../ui/notices';
import { showSession } from './navigation';

interface SessionNames {
  /** By session id, and fit to show. */
  names: ReadonlyMap<string, string>;
  /** The session whose name is being asked for. */
  naming: string | null;
}

export const useSessionNames = create<SessionNames>(() => ({ names: new Map(), naming: null }));

export function useSessionName(session: string): string | undefined {
  return useSessionNames(({ names }) => names.get(session));
}

/** Its header asks for the name. */
export function startNaming(session: string): void {
  showSession(session);
  useSessionNames.setState({ naming: session });
}

export function followNames(): void {
  const keep = (names: [string, string][]): void =>
    useSessionNames.setState({ names: new Map(names.map(([id, name]) => [id, revealInline(name)])) });
  bridge.on('namesChanged', keep);
  attempt(bridge.getSessionNames({}).then(keep));
}
