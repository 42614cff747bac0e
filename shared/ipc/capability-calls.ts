import { z } from 'zod';
import { call } from './call';

const ClientCapabilitiesSchema = z.object({ elicitation: z.boolean(), roots: z.array(z.string().min(1)) });
/** The optional capabilities that our client offers a server. `roots` are folders. */
export type ClientCapabilities = z.infer<typeof ClientCapabilitiesSchema>;

/** The default, since servers vary their tools by what is offered. */
export const NO_CAPABILITIES: ClientCapabilities = { elicitation: false, roots: [] };

export type Capability = 'elicitation' | 'roots' | 'sampling';

/** What a server asks the user. Every text in it is the server's. */
export type Question = { message: string } & (
  { mode: 'form'; schemaJson: string; defaultsJson: string } | { mode: 'url'; url: string }
);
export type OpenQuestion = Question & { id: string };

const ReplySchema = z.object({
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

export const capabilityCalls = {
  /** Remembers the offer, and applies it to the running servers of that label. */
  setCapabilities: call({ label: z.string(), offer: ClientCapabilitiesSchema }).returns(),
  chooseRootFolders: call({}).returns<string[]>(),
  /** Does nothing if the question has been withdrawn. */
  answerQuestion: call({ connection: z.string(), id: z.string(), reply: ReplySchema }).returns(),
};
