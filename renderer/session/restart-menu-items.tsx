import { History, ListChecks, Pin, PinOff, ShieldOff, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { revealInline } from '../../shared/text/invisible';
import { bridge } from '../bridge';
import { openDialog } from '../state/dialogs';
import { useServerSettings } from '../state/edit-loop';
import { useConnection, useLibrary, type SessionProps } from '../state/library';
import { attempt } from '../ui/notices';
import { useQuery } from '../state/use-query';
import { MenuItem } from '../ui/menu';

export function RestartMenuItems({ session, report }: SessionProps): ReactNode {
  const { label } = report.header;
  const connection = useConnection(session);
  const settings = useServerSettings(label);
  const external = useLibrary(({ sessions }) => sessions?.find(({ id }) => id === session)?.external);
  const pinned = settings?.pinned_session === session;
  const allowed = useQuery('getConsent', settings?.consents.length ? { session } : null, 100, [
    settings,
  ]).data;
  return (
    <>
      <MenuItem icon={History} onSelect={() => openDialog({ name: 'replay', session })}>
        Replay…
      </MenuItem>
      <MenuItem
        icon={pinned ? PinOff : Pin}
        disabled={external || !report.declared}
        onSelect={() => attempt(bridge.pinSession({ label, session: pinned ? null : session }))}
      >
        {pinned ? 'Unpin this run' : 'Pin this run'}
      </MenuItem>
      {connection && (
        <MenuItem
          icon={SlidersHorizontal}
          onSelect={() => openDialog({ name: 'capabilities', connection: connection.id })}
        >
          Protocol and capabilities…
        </MenuItem>
      )}
      {connection && (
        <MenuItem icon={ListChecks} onSelect={() => openDialog({ name: 'probe', connection: connection.id })}>
          Edit the list of calls…
        </MenuItem>
      )}
      {allowed?.map((tool) => (
        <MenuItem
          key={tool}
          icon={ShieldOff}
          onSelect={() => attempt(bridge.withdrawConsent({ session, tool }))}
        >
          Withdraw consent for {revealInline(tool)}
        </MenuItem>
      ))}
    </>
  );
}
