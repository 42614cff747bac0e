import { z } from 'zod';
import { LOG_LEVELS, revisionHas, REVISIONS } from '../protocol/revisions';
import type { ServerSettings } from './remembered';

export function capabilitiesIn(settings: ServerSettings | undefined): ClientCapabilities {
  return {
    elicitation: settings?.offer_elicitation ?? false,
    sampling: settings?.offer_sampling,
    roots: settings?.roots ?? [],
    protocol: settings?.protocol,
    logLevel: settings?.log_level,
  };
}

/** Those that are switched on, and that the chosen revision has. */
export function capabilityNames({
  elicitation,
  sampling,
  roots,
  protocol,
}: ClientCapabilities): Capability[] {
  const isOn = {
    elicitation: elicitation && revisionHas(protocol, 'elicitation'),
    sampling,
    roots: roots.length > 0,
  };
  return (['elicitation', 'sampling', 'roots'] as const).filter((name) => isOn[name]);
}

/** The revision and capabilities are stated once, in the handshake. The root folders and log level can change at any time. */
export function needsRestart(before: ClientCapabilities, after: ClientCapabilities): boolean {
  return (
    before.protocol !== after.protocol || capabilityNames(before).join() !== capabilityNames(after).join()
  );
}

export const ClientCapabilitiesSchema = z.object({
  elicitation: z.boolean(),
  sampling: z.boolean().optional(),
  roots: z.array(z.string().min(1)),
  /** Absent: the newest that the server has. */
  protocol: z.enum(REVISIONS).optional(),
  logLevel: z.enum(LOG_LEVELS).optional(),
});
/** How our client presents itself to a server. `roots` are folders. */
export type ClientCapabilities = z.infer<typeof ClientCapabilitiesSchema>;

/** The default, since servers vary their tools by what is offered. */
export const NO_CAPABILITIES: ClientCapabilities = { elicitation: false, roots: [] };

export type Capability = 'elicitation' | 'roots' | 'sampling';

/** What a server asks the user. Every text in it is the server's. */
export type Elicitation = { message: string } & (
  { mode: 'form'; schemaJson: string; defaultsJson: string } | { mode: 'url'; url: string }
);

/** A server's request for a model's reply, which the user writes. Every text in it is the server's. */
export interface Sampling {
  mode: 'sampling';
  systemPrompt?: string;
  messages: { role: string; text: string }[];
  preferences: { name: string; value: string }[];
}

/** The user answers both kinds, so they wait in one queue. */
export type OpenElicitation = (Elicitation | Sampling) & { id: string };

export const ReplySchema = z.object({
  action: z.enum(['accept', 'decline', 'cancel']),
  contentJson: z.string().optional(),
  /** The reply to a sampling request. */
  text: z.string().optional(),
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
