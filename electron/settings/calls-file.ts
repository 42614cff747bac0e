import { join } from 'node:path';
import { z } from 'zod';
import { groupsOf } from '../../shared/collections';
import { tryOutline, utf8 } from '../../shared/json/outline';
import { CALL_SOURCES } from '../../shared/replay/call-list';
import { homeFolder } from '../files/paths';
import { headSchema, readStored, UpdateQueue, writeStored } from '../files/stored-file';

const FORMAT = 'weighbridge.calls';

/** JSON text, so that numbers keep their digits. */
const ArgumentsSchema = z.string().refine((json) => tryOutline(utf8(json), 0)?.type === 'object');
const CallSchema = z.object({ tool: z.string(), arguments: ArgumentsSchema });
/** `server` is a keyed hash of the launch. An entry from version 1 has none until its server is launched. */
const OWNER = { label: z.string(), server: z.string().optional() };

const ServerSchema = z.looseObject({
  ...OWNER,
  calls: z.array(CallSchema.extend({ on: z.boolean(), source: z.enum(CALL_SOURCES) })).default([]),
  values: z.record(z.string(), z.string()).default({}),
  last_calls: z.array(CallSchema).default([]),
});
export type KeptServer = z.infer<typeof ServerSchema>;

/** Versions 1 and 2 have an entry for each tool. */
const ToolSchema = z.object({
  ...OWNER,
  tool: z.string(),
  last_arguments: ArgumentsSchema.nullable().default(null),
  saved_arguments: z.array(ArgumentsSchema).default([]),
});

const FileSchema = headSchema(FORMAT)
  .extend({ servers: z.array(ServerSchema).optional(), tools: z.array(ToolSchema).optional() })
  .refine(({ servers, tools }) => servers ?? tools, { path: ['servers'] });
const CALLS = { format: FORMAT, version: 3, schema: FileSchema, kind: 'a calls file' };

const callsPath = (): string => join(homeFolder(), 'calls.json');

function serversOfTools(tools: z.infer<typeof ToolSchema>[]): KeptServer[] {
  return groupsOf(tools, ({ label, server }) => JSON.stringify([label, server])).map((group) => ({
    label: group[0]!.label,
    server: group[0]!.server,
    calls: group.flatMap(({ tool, saved_arguments }) =>
      saved_arguments.map((json) => ({ tool, arguments: json, on: true, source: 'saved' as const })),
    ),
    values: {},
    last_calls: group.flatMap(({ tool, last_arguments: json }) => (json ? { tool, arguments: json } : [])),
  }));
}

export function readKeptServers(): KeptServer[] {
  const { servers = [], tools = [] } = readStored(CALLS, callsPath()) ?? {};
  return [...servers, ...serversOfTools(tools)];
}

const updates = new UpdateQueue();

export function updateKeptServers(change: (servers: KeptServer[]) => KeptServer[]): Promise<void> {
  return updates.add(() =>
    writeStored(CALLS, callsPath(), {
      servers: change(readKeptServers()).filter(
        ({ calls, values, last_calls }) => calls.length + last_calls.length + Object.keys(values).length > 0,
      ),
    }),
  );
}
