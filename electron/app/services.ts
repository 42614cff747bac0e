import type { SessionEvents } from '../../shared/ipc/session-calls';
import { Connections } from '../client/connections';
import { Weigher } from '../hosts/weigher';
import { startLibrary } from '../library/library-client';
import { SavedServers } from '../library/saved-servers';
import { Proxies } from '../proxy/http/proxies';
import { CensusRunner } from './census-runner';
import { keyring } from './keyring';
import { environmentWithLoginPath } from './login-path';
import type { MainWindow } from './main-window';

/** What the handlers work with. All of it outlives the page. */
export interface Services {
  window: MainWindow;
  library: ReturnType<typeof startLibrary>;
  census: CensusRunner;
  connections: Connections;
  proxies: Proxies;
  savedServers: SavedServers;
  weigher: Weigher;
}

export function startServices(window: MainWindow): Services {
  const baseEnv = environmentWithLoginPath();
  const onWarning = (message: string): void => window.ask('showError', { message });
  const library = startLibrary((name, payload) => window.emit<keyof SessionEvents>(name, payload));
  return {
    window,
    library,
    census: new CensusRunner({
      library,
      onWarning,
      onChange: (running) => window.emit('censusChanged', running),
    }),
    connections: new Connections({
      baseEnv,
      onChange: (views) => window.emit('connectionsChanged', views),
      onWarning,
    }),
    proxies: new Proxies({
      onChange: (views) => window.emit('proxiesChanged', views),
      onWarning: (message) => window.ask('showError', { message }),
    }),
    savedServers: new SavedServers(keyring),
    weigher: new Weigher({
      baseEnv,
      onWarning,
      onChange: (weighing) => window.emit('weighingChanged', weighing),
    }),
  };
}

/** Stops every server and proxy, and waits for its recording's seal. */
export async function stopServices({
  census,
  connections,
  proxies,
  library,
  weigher,
}: Services): Promise<void> {
  await Promise.all([census.cancel(), weigher.cancel(), connections.stopAll(), proxies.stopAll()]);
  await library.stop();
}
