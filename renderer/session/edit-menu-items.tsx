import { Pencil, Tag } from 'lucide-react';
import type { ReactNode } from 'react';
import { editCommand } from '../state/actions';
import { useConnection, useLibrary } from '../state/library';
import { startNaming, useSessionName } from '../state/session-names';
import { MenuItem } from '../ui/menu';

/** A run's name, and its server's command. */
export function EditMenuItems({ session }: { session: string }): ReactNode {
  const connection = useConnection(session);
  const isNamed = useSessionName(session) !== undefined;
  const external = useLibrary(({ sessions }) => sessions?.find(({ id }) => id === session)?.external);
  return (
    <>
      <MenuItem
        icon={Tag}
        disabled={external}
        meaning="Or press F2, or double-click it in the sidebar"
        onSelect={() => startNaming(session)}
      >
        {isNamed ? 'Rename' : 'Name'} this run…
      </MenuItem>
      {connection && connection.spec.kind !== 'demo' && (
        <MenuItem icon={Pencil} onSelect={() => editCommand(connection)}>
          Edit the {connection.spec.kind === 'http' ? 'URL' : 'command'}…
        </MenuItem>
      )}
    </>
  );
}
