import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../shared/errors';
import { parseLenientJson } from '../../shared/json/parse-lenient';
import { ServerSpecSchema } from '../../shared/servers/server-spec';
import { homeFolder } from '../paths';
import { readTextFile } from './read-text-file';
import { writeAtomically } from './write-atomically';

const FORMAT = 'weighbridge.servers';
const FORMAT_VERSION = 1;

const StoredServerSchema = z.looseObject({
  name: z.string(),
  spec: ServerSpecSchema,
  /** The variables, and the positions in the command, whose secrets are masked in `spec`. */
  masked_env: z.array(z.string()).default([]),
  masked_words: z.array(z.int()).default([]),
  /** The same for a URL's server. */
  masked_headers: z.array(z.string()).optional(),
  masked_url: z.boolean().optional(),
  /** The whole spec as JSON, encrypted with the system's keyring, in base64. */
  sealed: z.string().optional(),
});
export type StoredServer = z.infer<typeof StoredServerSchema>;

const HeadSchema = z.object({ format: z.literal(FORMAT), version: z.int() });
const FileSchema = HeadSchema.extend({ servers: z.array(StoredServerSchema) });

const serversPath = (): string => join(homeFolder(), 'servers.json');

export function readServers(): StoredServer[] {
  const path = serversPath();
  if (!existsSync(path)) return [];
  const document = parseLenientJson(readTextFile(path), path);
  const version = HeadSchema.safeParse(document).data?.version ?? 0;
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `${path} is ${FORMAT} version ${version}, and this Weighbridge reads version ${FORMAT_VERSION}. Update Weighbridge.`,
    );
  }
  const parsed = FileSchema.safeParse(document);
  if (parsed.success) return parsed.data.servers;
  const where = z.core.toDotPath(parsed.error.issues[0]!.path) || 'its top level';
  throw new InputError(`${path} is not a list of saved servers: see ${where}. Correct it or move it away.`);
}

let lastUpdate: Promise<unknown> = Promise.resolve();

/** One at a time. Each reads first, so that a file that cannot be read is never replaced. */
export function updateServers(change: (servers: StoredServer[]) => StoredServer[]): Promise<void> {
  const update = lastUpdate.then(() => rewrite(change));
  lastUpdate = update.catch(() => undefined);
  return update;
}

async function rewrite(change: (servers: StoredServer[]) => StoredServer[]): Promise<void> {
  const document = { format: FORMAT, version: FORMAT_VERSION, servers: change(readServers()) };
  mkdirSync(homeFolder(), { recursive: true, mode: 0o700 });
  await writeAtomically(serversPath(), `${JSON.stringify(document, null, 2)}\n`, { mode: 0o600 });
}
