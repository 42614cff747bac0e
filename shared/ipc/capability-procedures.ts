import { z } from 'zod';
import {
  ClientCapabilitiesSchema,
  CompletionRequestSchema,
  ReplySchema,
  type Completions,
} from '../servers/client-capabilities';
import { procedure } from './procedure';

export const capabilityProcedures = {
  /** Remembers the offer, and applies it to the running servers of that label. */
  setCapabilities: procedure({
    label: z.string(),
    offer: ClientCapabilitiesSchema.omit({ logLevel: true }),
  }).returns(),
  /** Remembered and applied likewise. Without a level, none is asked for. */
  setLogLevel: procedure({ label: z.string(), level: ClientCapabilitiesSchema.shape.logLevel }).returns(),
  chooseRootFolders: procedure({}).returns<string[]>(),
  /** Does nothing if the elicitation has been withdrawn. */
  answerElicitation: procedure({ connection: z.string(), id: z.string(), reply: ReplySchema }).returns(),
  /** A server that does not complete gives no values. */
  complete: procedure({ connection: z.string(), ...CompletionRequestSchema.shape }).returns<Completions>(),
};
