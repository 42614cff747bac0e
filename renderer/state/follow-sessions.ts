import { unpackSessions, withChange, type ListChange } from '../../shared/measure/session-list';
import { bridge } from '../bridge';
import { attempt } from '../ui/notices';
import { useLibrary } from './library';

/** The changes that arrive while the whole list is on its way. Applying one that it already holds does no harm. */
let early: ListChange[] | undefined;

async function loadList(): Promise<void> {
  const changes = (early ??= []);
  try {
    const sessions = unpackSessions(await bridge.getSessionList({}));
    useLibrary.setState({ sessions: changes.reduce(withChange, sessions) });
  } finally {
    early = undefined;
  }
}

/** The list comes once, and then only its changes. */
export function followSessions(): void {
  bridge.on('sessionsChanged', (change) => {
    const { sessions } = useLibrary.getState();
    if (change && early) early.push(change);
    else if (change && sessions) useLibrary.setState({ sessions: withChange(sessions, change) });
    else attempt(loadList());
  });
  attempt(loadList());
}
