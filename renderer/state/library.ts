import { create } from 'zustand';
import type { ListedConfig } from '../../shared/hosts/found-servers';
import { hostOfClient } from '../../shared/hosts/hosts';
import type { AppInfo } from '../../shared/ipc/app-procedures';
import type { Overview, Weighing } from '../../shared/overview/overview';
import type { SessionReport } from '../../shared/measure/report';
import type { ListedSession } from '../../shared/measure/session-list';
import type { ConnectionView, ProxyView } from '../../shared/servers/connection-view';
import type { SavedServerView, ServerSettings } from '../../shared/servers/remembered';

/** A copy of what main knows, kept fresh by its events. */
interface Library {
  info: AppInfo | null;
  sessions: ListedSession[] | null;
  connections: ConnectionView[];
  savedServers: SavedServerView[];
  settings: ServerSettings[];
  hostConfigs: ListedConfig[] | null;
  proxies: ProxyView[];
  weighing: Weighing | null;
  /** From an earlier start. It stands in for Overview until that has been worked out. */
  lastOverview: Overview | null;
  /** Goes up whenever the figures from the hosts' transcripts may have changed. */
  historySerial: number;
}

export const useLibrary = create<Library>(() => ({
  info: null,
  sessions: null,
  connections: [],
  savedServers: [],
  settings: [],
  hostConfigs: null,
  proxies: [],
  weighing: null,
  lastOverview: null,
  historySerial: 0,
}));

export function connectionOf(session: string | undefined): ConnectionView | undefined {
  return useLibrary.getState().connections.find((connection) => connection.session === session);
}

export function useConnection(session: string | undefined): ConnectionView | undefined {
  return useLibrary(({ connections }) => connections.find((connection) => connection.session === session));
}

export interface SessionProps {
  session: string;
  report: SessionReport;
}

/** The host's name, when the session is a host's traffic and not our own client's. */
export function hostOf(origin: string, clientName: string | null | undefined): string | undefined {
  if (!clientName || (origin !== 'run' && origin !== 'proxy')) return undefined;
  return hostOfClient(clientName)?.name ?? clientName;
}
