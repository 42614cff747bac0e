import type { ReactNode } from 'react';
import type { CensusServer } from '../../shared/census/summary';
import { revealInline } from '../../shared/text/invisible';
import { useLibrary } from '../state/library';
import { showSession } from '../state/navigation';
import { LinkButton } from '../ui/button';

/** Undefined when the recording was deleted, or was made on another machine. */
export function useSessionOpener({ session, declaredBytes }: CensusServer): (() => void) | undefined {
  const exists = useLibrary(({ sessions }) => sessions?.some(({ id }) => id === session));
  return exists ? () => showSession(session!, declaredBytes === null ? 'log' : 'budget') : undefined;
}

export function ServerLink({ server }: { server: CensusServer }): ReactNode {
  const open = useSessionOpener(server);
  const shared = {
    className: 'truncate',
    title: revealInline(server.package),
    children: revealInline(server.server),
  };
  return open ? <LinkButton {...shared} onClick={open} /> : <span {...shared} />;
}
