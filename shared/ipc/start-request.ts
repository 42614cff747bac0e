import { z } from 'zod';
import { ServerSpecSchema } from '../servers/server-spec';

/** The command line hands its request to the app in this variable, since anyone can read a process's arguments. */
export const START_REQUEST_VARIABLE = 'WEIGHBRIDGE_START';

/** What a start of the app asks to see. */
export const StartRequestSchema = z.object({
  file: z.string().optional(),
  savedServer: z.string().optional(),
  spec: ServerSpecSchema.optional(),
  /** The environment of the terminal that asked, for the server to inherit. */
  env: z.record(z.string(), z.string().optional()).optional(),
});

export type StartRequest = z.infer<typeof StartRequestSchema>;
