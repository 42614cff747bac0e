import { z } from 'zod';
import type { ServerSettings } from './remembered';

export function capabilitiesIn(settings: ServerSettings | undefined): ClientCapabilities {
  return { elicitation: settings?.offer_elicitation ?? false, roots: settings?.roots ?? [] };
}

export function capabilityNames({ elicitation, roots }: ClientCapabilities): string[] {
  return [...(elicitation ? ['elicitation'] : []), ...(roots.length > 0 ? ['roots'] : [])];
}

/** Capabilities are stated once, in the handshake. Which folders are roots can change at any time. */
export function needsRestart(before: ClientCapabilities, after: ClientCapabilities): boolean {
  return capabilityNames(before).join() !== capabilityNames(after).join();
}

export const ClientCapabilitiesSchema = z.object({
  elicitation: z.boolean(),
  roots: z.array(z.string().min(1)),
});
/** The optional capabilities that our client offers a server. `roots` are folders. */
export type ClientCapabilities = z.infer<typeof ClientCapabilitiesSchema>;

/** The default, since servers vary their tools by what is offered. */
export const NO_CAPABILITIES: ClientCapabilities = { elicitation: false, roots: [] };

export type Capability = 'elicitation' | 'roots' | 'sampling';

/** What a server asks the user. Every text in it is the server's. */
export type Elicitation = { message: string } & (
  { mode: 'form'; schemaJson: string; defaultsJson: string } | { mode: 'url'; url: string }
);
export type OpenElicitation = Elicitation & { id: string };

export const ReplySchema = z.object({
  action: z.enum(['accept', 'decline', 'cancel']),
  contentJson: z.string().optional(),
});
export type Reply = z.infer<typeof ReplySchema>;

/** How the newest listing differs from the one before. `serial` counts a server's changes. */
export interface ToolListChange {
  serial: number;
  added: number;
  removed: number;
  changed: number;
}

export const CompletionRequestSchema = z.object({
  ref: z.discriminatedUnion('type', [
    z.object({ type: z.literal('ref/prompt'), name: z.string() }),
    z.object({ type: z.literal('ref/resource'), uri: z.string() }),
  ]),
  argument: z.string(),
  /** As typed so far. */
  value: z.string(),
  /** The other arguments that are filled in, by which a server may narrow its answer. */
  others: z.record(z.string(), z.string()).optional(),
});
export type CompletionRequest = z.infer<typeof CompletionRequestSchema>;

export interface Completions {
  values: string[];
  hasMore: boolean;
}
