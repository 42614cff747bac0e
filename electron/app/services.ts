import { safeStorage } from 'electron';
import type { SessionEvents } from '../../shared/ipc/session-procedures';
import type { Weighing } from '../../shared/overview/overview';
import { ChosenModel } from '../check/chosen-model';
import { questionsSaved } from '../check/question-files';
import { Connections } from '../client/connections';
import { Job } from '../client/job';
import { Proxies } from '../proxy/http/proxies';
import { dropNames } from '../sessions/session-names';
import { SavedServers } from '../settings/saved-servers';
import { readSettings, unpinSessions } from '../settings/settings';
import { startLibrary } from '../worker/library-client';
import { CensusRunner } from './census-runner';
import { CheckRunner } from './check-runner';
import { keyringOf } from './keyring';
import { environmentWithLoginPath, environmentWithLoginVariables } from './login-path';
import type { MainWindow } from './main-window';

/** What the handlers work with. All of it outlives the page. */
export interface Services {
  window: MainWindow;
  library: ReturnType<typeof startLibrary>;
  census: CensusRunner;
  checks: CheckRunner;
  connections: Connections;
  model: ChosenModel;
  proxies: Proxies;
  savedServers: SavedServers;
  weighing: Job<Weighing>;
  /** What each server inherits. */
  baseEnv: Promise<NodeJS.ProcessEnv>;
  onWarning: (message: string) => void;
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
    checks: new CheckRunner((id) => window.emit('checkChanged', { id })),
    connections: new Connections({
      baseEnv,
      onChange: (views) => window.emit('connectionsChanged', views),
      onWarning,
    }),
    model: new ChosenModel(keyringOf(safeStorage, onWarning), environmentWithLoginVariables),
    proxies: new Proxies({
      onChange: (views) => window.emit('proxiesChanged', views),
      onWarning,
    }),
    savedServers: new SavedServers(keyringOf(safeStorage, onWarning)),
    weighing: new Job<Weighing>(
      'Servers are being weighed already. Wait for that, or cancel it.',
      (progress) => window.emit('weighingChanged', progress),
    ),
    baseEnv,
    onWarning,
  };
}

/** Stops every server and proxy, and waits for its recording's seal. */
export async function stopServices({
  census,
  checks,
  connections,
  proxies,
  library,
  weighing,
}: Services): Promise<void> {
  await Promise.all([
    census.cancel(),
    checks.cancel(),
    questionsSaved(),
    weighing.cancel(),
    connections.stopAll(),
    proxies.stopAll(),
  ]);
  await library.stop();
}

/** Drops the pins and names of deleted sessions, and tells the window. */
export async function afterRemoval(window: MainWindow, sessions: string[]): Promise<void> {
  await unpinSessions(sessions);
  window.emit('settingsChanged', readSettings());
  await dropNames(sessions);
}
