import { z } from 'zod';

const StdioSpecSchema = z.object({
  kind: z.literal('stdio'),
  command: z.array(z.string()).min(1),
  /** Added to the environment that Weighbridge itself has. */
  env: z.record(z.string(), z.string()),
  cwd: z.string().optional(),
});

const HttpSpecSchema = z.object({
  kind: z.literal('http'),
  url: z.string(),
  headers: z.record(z.string(), z.string()),
});

const DemoSpecSchema = z.object({ kind: z.literal('demo'), version: z.literal([1, 2]) });

/** How to reach a server. */
export const ServerSpecSchema = z.discriminatedUnion('kind', [
  StdioSpecSchema,
  HttpSpecSchema,
  DemoSpecSchema,
]);

export type ServerSpec = z.infer<typeof ServerSpecSchema>;
export type StdioSpec = z.infer<typeof StdioSpecSchema>;
/** A server that we start. */
export type ProcessSpec = Exclude<ServerSpec, HttpSpec>;
export type HttpSpec = z.infer<typeof HttpSpecSchema>;
