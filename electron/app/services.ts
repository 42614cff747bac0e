import type { SessionEvents } from '../../shared/ipc/session-calls';
import { Connections } from '../client/connections';
import { startLibrary } from '../library/library-client';
import { SavedServers } from '../library/saved-servers';
import { keyring } from './keyring';
import { environmentWithLoginPath } from './login-path';
import type { MainWindow } from './main-window';

/** What the handlers work with. All of it outlives the page. */
export interface Services {
  window: MainWindow;
  library: ReturnType<typeof startLibrary>;
  connections: Connections;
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
    savedServers: new SavedServers(keyring),
  };
}

/** Stops every server and waits for its recording's seal. */
export async function stopServices({ connections, library }: Services): Promise<void> {
  await connections.stopAll();
  await library.stop();
}
