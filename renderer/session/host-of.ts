import { hostOfClient } from '../../shared/hosts/hosts';

/** The host's name, when the session is a host's traffic and not our own client's. */
export function hostOf(origin: string, clientName: string | null | undefined): string | undefined {
  if (!clientName || (origin !== 'run' && origin !== 'proxy')) return undefined;
  return hostOfClient(clientName)?.name ?? clientName;
}
