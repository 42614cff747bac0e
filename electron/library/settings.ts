import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { ModelChoiceSchema, type ModelChoice } from '../../shared/check/model-choice';
import { InputError } from '../../shared/errors';
import type { ServerSettings } from '../../shared/ipc/replay-calls';
import { parseLenientJson } from '../../shared/json/parse-lenient';
import { homeFolder } from '../paths';
import { readTextFile } from './read-text-file';
import { writeAtomically } from './write-atomically';

const FORMAT = 'weighbridge.settings';
const FORMAT_VERSION = 1;

const HeadSchema = z.looseObject({ format: z.literal(FORMAT), version: z.int() });
const FileSchema = HeadSchema.extend({
  servers: z.array(
    z.looseObject({
      label: z.string(),
      pinned_session: z.string().nullable().default(null),
      allowed_tools: z.array(z.string()).default([]),
      offer_elicitation: z.boolean().optional(),
      roots: z.array(z.string()).optional(),
    }),
  ),
  host_files: z.array(z.string()).optional(),
  host_projects: z.array(z.string()).optional(),
  model: ModelChoiceSchema.omit({ baseUrl: true }).extend({ base_url: z.string().optional() }).optional(),
  /** By endpoint, each encrypted by the system's keyring. */
  sealed_model_keys: z.record(z.string(), z.string()).optional(),
});
type SettingsFile = z.infer<typeof FileSchema>;

const settingsPath = (): string => join(homeFolder(), 'settings.json');

function readFile(): SettingsFile {
  const path = settingsPath();
  if (!existsSync(path)) return { format: FORMAT, version: FORMAT_VERSION, servers: [] };
  const document = parseLenientJson(readTextFile(path), path);
  const version = HeadSchema.safeParse(document).data?.version ?? 0;
  if (version > FORMAT_VERSION) {
    throw new InputError(
      `${path} is ${FORMAT} version ${version}, and this Weighbridge reads version ${FORMAT_VERSION}. Update Weighbridge.`,
    );
  }
  const parsed = FileSchema.safeParse(document);
  if (parsed.success) return parsed.data;
  const where = z.core.toDotPath(parsed.error.issues[0]!.path) || 'its top level';
  throw new InputError(`${path} is not a settings file: see ${where}. Correct it or move it away.`);
}

export function readSettings(): ServerSettings[] {
  return readFile().servers;
}

export function settingsOf(label: string, all = readSettings()): ServerSettings {
  return all.find((server) => server.label === label) ?? { label, pinned_session: null, allowed_tools: [] };
}

type Change = (current: ServerSettings) => Partial<ServerSettings>;

export function updateSettings(label: string, change: Change): Promise<void> {
  return rewrite((file) => {
    const current = settingsOf(label, file.servers);
    const others = file.servers.filter((server) => server.label !== label);
    return { servers: [...others, { ...current, ...change(current) }] };
  });
}

/** The config files and project folders that the user added. A file that has gone is left out. */
export function readHostSources(): { extraFiles: string[]; projects: string[] } {
  const { host_files = [], host_projects = [] } = readFile();
  return { extraFiles: host_files.filter((path) => existsSync(path)), projects: host_projects };
}

export function addHostSource(kind: 'file' | 'project', path: string): Promise<void> {
  const field = kind === 'file' ? 'host_files' : 'host_projects';
  return rewrite((file) => ({ [field]: [...new Set([...(file[field] ?? []), path])] }));
}

export function readModelChoice(): ModelChoice | null {
  const { model } = readFile();
  return model ? { provider: model.provider, model: model.model, baseUrl: model.base_url } : null;
}

export function saveModelChoice({ baseUrl, ...choice }: ModelChoice): Promise<void> {
  return rewrite(() => ({ model: { ...choice, base_url: baseUrl } }));
}

export function readSealedKey(endpoint: string): string | undefined {
  return readFile().sealed_model_keys?.[endpoint];
}

/** Without `sealed`, the endpoint's key is removed. */
export function saveSealedKey(endpoint: string, sealed?: string): Promise<void> {
  return rewrite((file) => {
    const others = Object.entries(file.sealed_model_keys ?? {}).filter(([other]) => other !== endpoint);
    return { sealed_model_keys: Object.fromEntries(sealed ? [...others, [endpoint, sealed]] : others) };
  });
}

let lastUpdate: Promise<unknown> = Promise.resolve();

/** One at a time. Each reads first, so that a file that cannot be read is never replaced. */
function rewrite(change: (file: SettingsFile) => Partial<SettingsFile>): Promise<void> {
  const update = lastUpdate.then(async () => {
    const file = readFile();
    mkdirSync(homeFolder(), { recursive: true, mode: 0o700 });
    await writeAtomically(settingsPath(), `${JSON.stringify({ ...file, ...change(file) }, null, 2)}\n`, {
      mode: 0o600,
    });
  });
  lastUpdate = update.catch(() => undefined);
  return update;
}
