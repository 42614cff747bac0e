import { InputError } from '../../shared/errors';
import type { ConnectionView } from '../../shared/ipc/server-calls';
import { useLibrary } from '../state/library';

/** A result holds no command, so going on with a check needs its server to have been launched here. */
export function connectionFor(label: string): ConnectionView {
  const connection = useLibrary
    .getState()
    .connections.findLast((each) => each.label === label && each.phase === 'ready');
  if (!connection) throw new InputError(`Launch ${label} first, then come back to this check.`);
  return connection;
}
