import { create } from 'zustand';
import type { AppInfo } from '../../shared/ipc/app-calls';
import type { ListedConfig } from '../../shared/ipc/host-calls';
import type { Weighing } from '../../shared/ipc/overview-calls';
import type { ProxyView } from '../../shared/ipc/proxy-calls';
import type { ServerSettings } from '../../shared/ipc/replay-calls';
import type { ConnectionView, SavedServerView } from '../../shared/ipc/server-calls';
import type { SessionSummary } from '../../shared/measure/report';

/** A copy of what main knows, kept fresh by its events. */
interface Library {
  info: AppInfo | null;
  sessions: SessionSummary[] | null;
  connections: ConnectionView[];
  savedServers: SavedServerView[];
  settings: ServerSettings[];
  hostConfigs: ListedConfig[] | null;
  proxies: ProxyView[];
  weighing: Weighing | null;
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
}));

export function connectionOf(session: string | undefined): ConnectionView | undefined {
  return useLibrary.getState().connections.find((connection) => connection.session === session);
}

export function useConnection(session: string | undefined): ConnectionView | undefined {
  return useLibrary(({ connections }) => connections.find((connection) => connection.session === session));
}
