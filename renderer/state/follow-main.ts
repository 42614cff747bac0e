import type { ConnectionView } from '../../shared/servers/connection-view';
import { formatCount } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { bridge } from '../bridge';
import { attempt, notify } from '../ui/notices';
import { showFiles } from './actions';
import { followCensus } from './census';
import { followRestart, sessionInFocus } from './edit-loop';
import { followSessions } from './follow-sessions';
import { followKeptCalls } from './kept-calls';
import { connectionOf, useLibrary } from './library';
import { MENU_ACTIONS } from './menu-commands';
import { followNames } from './session-names';
import { showSession, showView, useNavigation } from './navigation';

/** When the server on screen starts again, the window moves on to its new session. */
function setConnections(connections: ConnectionView[]): void {
  const shown = connectionOf(sessionInFocus());
  announceToolListChanges(useLibrary.getState().connections, connections);
  useLibrary.setState({ connections });
  const now = connections.find(({ id }) => id === shown?.id);
  if (shown && now && now.session !== shown.session) followRestart(shown.session, now);
}

function outdateHistory(): void {
  useLibrary.setState(({ historySerial }) => ({ historySerial: historySerial + 1 }));
}

/** Overview if there is history to rank, unless the user or the command line has chosen something else. */
async function showFirstScreen(): Promise<void> {
  let name: 'overview' | 'start' = 'start';
  try {
    if (await bridge.wasAskedToOpen({})) return;
    const [hasHistory, lastOverview] = await Promise.all([bridge.hasHistory({}), bridge.getLastOverview({})]);
    useLibrary.setState({ lastOverview });
    if (hasHistory) name = 'overview';
  } finally {
    if (useNavigation.getState().view.name === 'undecided') showView({ name });
  }
}

export function followMain(): void {
  attempt(showFirstScreen());
  followSessions();
  followKeptCalls();
  followCensus();
  followNames();
  bridge.on('savedServersChanged', (savedServers) => useLibrary.setState({ savedServers }));
  bridge.on('settingsChanged', (settings) => useLibrary.setState({ settings }));
  bridge.on('proxiesChanged', (proxies) => useLibrary.setState({ proxies }));
  bridge.on('weighingChanged', (weighing) => useLibrary.setState({ weighing }));
  bridge.on('historyChanged', outdateHistory);
  // Transcripts grow while the user works in a host.
  window.addEventListener('focus', outdateHistory);
  bridge.on('connectionsChanged', setConnections);
  bridge.on('menuCommand', (command) => MENU_ACTIONS[command]());
  bridge.on('showSession', ({ session }) => showSession(session));
  bridge.on('showBaseline', ({ file }) => showFiles([file]));
  bridge.on('showError', ({ message }) => notify(message, 'error'));

  attempt(bridge.getAppInfo({}).then((info) => useLibrary.setState({ info })));
  attempt(bridge.getSettings({}).then((settings) => useLibrary.setState({ settings })));
  attempt(bridge.listSavedServers({}).then((savedServers) => useLibrary.setState({ savedServers })));
  attempt(
    bridge
      .listConnections({})
      .then(setConnections)
      .then(() => bridge.windowReady({})),
  );
  attempt(bridge.listProxies({}).then((proxies) => useLibrary.setState({ proxies })));
}

function announceToolListChanges(before: ConnectionView[], now: ConnectionView[]): void {
  for (const { session, label, toolListChange: change } of now) {
    const earlier = before.find((connection) => connection.session === session);
    if (!change || !earlier || earlier.toolListChange?.serial === change.serial) continue;
    const parts = (['added', 'removed', 'changed'] as const)
      .filter((kind) => change[kind] > 0)
      .map((kind) => `${formatCount(change[kind])} ${kind}`);
    notify(`The tools of ${revealInline(label)} changed: ${parts.join(', ')}.`);
  }
}
