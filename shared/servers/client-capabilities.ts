import type { ClientCapabilities } from '../ipc/capability-calls';
import type { ServerSettings } from '../ipc/replay-calls';

export function capabilitiesIn(settings: ServerSettings | undefined): ClientCapabilities {
  return { elicitation: settings?.offer_elicitation ?? false, roots: settings?.roots ?? [] };
}

export function offeredNames({ elicitation, roots }: ClientCapabilities): string[] {
  return [...(elicitation ? ['elicitation'] : []), ...(roots.length > 0 ? ['roots'] : [])];
}

/** Capabilities are stated once, in the handshake. Which folders are roots can change at any time. */
export function needsRestart(before: ClientCapabilities, after: ClientCapabilities): boolean {
  return offeredNames(before).join() !== offeredNames(after).join();
}
