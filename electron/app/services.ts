import type { SessionEvents } from '../../shared/ipc/session-calls';
import { Connections } from '../client/connections';
import { Weigher } from '../hosts/weigher';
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
  weigher: Weigher;
}

export function startServices(window: MainWindow): Services {
  const baseEnv = environmentWithLoginPath();
  const onWarning = (message: string): void => window.ask('showError', { message });
  return {
    window,
    library: startLibrary((name, payload) => window.emit<keyof SessionEvents>(name, payload)),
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
export async function stopServices({ connections, proxies, library, weigher }: Services): Promise<void> {
  await Promise.all([weigher.cancel(), connections.stopAll(), proxies.stopAll()]);
  await library.stop();
}
