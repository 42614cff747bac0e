import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { ServerSpec } from '../../shared/servers/server-spec';

export type SessionTab = 'frames' | 'tools' | 'budget' | 'log' | 'resources' | 'prompts';

export interface LaunchDraft {
  spec: ServerSpec;
  label: string;
  /** The saved server that is being edited. */
  replaces?: string;
  /** The connection whose process it replaces. */
  edits?: string;
  /** Why the form opened instead of the server. */
  message?: string;
}

export type View =
  /** Blank, until the first screen is chosen. */
  | { name: 'undecided' }
  | { name: 'start'; draft?: LaunchDraft }
  | { name: 'session'; session: string }
  | { name: 'overview' }
  | { name: 'conversations'; conversation?: string }
  | { name: 'census' }
  | { name: 'checks'; check?: string; against?: string }
  | { name: 'compare'; a?: string; b?: string };

interface Navigation {
  view: View;
  tab: SessionTab;
  /** What the sidebar's Compare leads back to. */
  comparison?: View;
}

export const useNavigation = create<Navigation>()(
  persist((): Navigation => ({ view: { name: 'undecided' }, tab: 'tools' }), {
    name: 'navigation',
    partialize: ({ tab }) => ({ tab }),
  }),
);

export function showView(view: View): void {
  useNavigation.setState(view.name === 'compare' ? { view, comparison: view } : { view });
}

/** For when one of its sides may have been deleted. */
export function forgetComparison(): void {
  useNavigation.setState({ comparison: undefined });
}

export function showTab(tab: SessionTab): void {
  useNavigation.setState({ tab });
}

export function showSession(session: string, tab?: SessionTab): void {
  showView({ name: 'session', session });
  if (tab) showTab(tab);
}

export function shownSession(): string | undefined {
  const { view } = useNavigation.getState();
  return view.name === 'session' ? view.session : undefined;
}
