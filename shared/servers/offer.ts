import type { Offer } from '../ipc/capability-calls';
import type { ServerSettings } from '../ipc/replay-calls';

export function offerIn(settings: ServerSettings | undefined): Offer {
  return { elicitation: settings?.offer_elicitation ?? false, roots: settings?.roots ?? [] };
}

export function offeredNames({ elicitation, roots }: Offer): string[] {
  return [...(elicitation ? ['elicitation'] : []), ...(roots.length > 0 ? ['roots'] : [])];
}

/** Capabilities are stated once, in the handshake. Which folders are roots can change at any time. */
export function needsRestart(before: Offer, after: Offer): boolean {
  return offeredNames(before).join() !== offeredNames(after).join();
}
