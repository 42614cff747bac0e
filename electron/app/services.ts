import type { SessionEvents } from '../../shared/ipc/session-calls';
import { Connections } from '../client/connections';
import { startLibrary } from '../library/library-client';
import { SavedServers } from '../library/saved-servers';
import { Proxies } from '../proxy/http/proxies';
import { keyring } from './keyring';
import { environmentWithLoginPath } from './login-path';
import type { MainWindow } from './main-window';

/** What the handlers work with. All of it outlives the page. */
export interface Services {
  window: MainWindow;
  library: ReturnType<typeof startLibrary>;
  connections: Connections;
  proxies: Proxies;
  savedServers: SavedServers;
}

export function startServices(window: MainWindow): Services {
  return {
    window,
    library: startLibrary((name, payload) => window.emit<keyof SessionEvents>(name, payload)),
    connections: new Connections({
      baseEnv: environmentWithLoginPath(),
      onChange: (views) => window.emit('connectionsChanged', views),
      onWarning: (message) => window.ask('showError', { message }),
    }),
    proxies: new Proxies({
      onChange: (views) => window.emit('proxiesChanged', views),
      onWarning: (message) => window.ask('showError', { message }),
    }),
    savedServers: new SavedServers(keyring),
  };
}

/** Stops every server and proxy, and waits for its recording's seal. */
export async function stopServices({ connections, proxies, library }: Services): Promise<void> {
  await Promise.all([connections.stopAll(), proxies.stopAll()]);
  await library.stop();
}
