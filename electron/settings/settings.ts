import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { ModelChoiceSchema, type ModelChoice } from '../../shared/check/model-choice';
import { LOG_LEVELS, REVISIONS } from '../../shared/protocol/revisions';
import type { ServerSettings } from '../../shared/servers/remembered';
import { homeFolder } from '../files/paths';
import { headSchema, readStored, UpdateQueue, writeStored } from '../files/stored-file';
import { migrateConsent } from './migrate-consent';

const FORMAT = 'weighbridge.settings';

const FileSchema = headSchema(FORMAT).extend({
  servers: z.array(
    z.looseObject({
      label: z.string(),
      pinned_session: z.string().nullable().default(null),
      consents: z.array(z.object({ server: z.string(), tools: z.array(z.string()) })).default([]),
      /** Version 1 has these two in place of `consents`. */
      allowed_tools: z.array(z.string()).optional(),
      allowed_for: z.string().optional(),
      protocol: z.enum(REVISIONS).optional(),
      log_level: z.enum(LOG_LEVELS).optional(),
      offer_elicitation: z.boolean().optional(),
      offer_sampling: z.boolean().optional(),
      roots: z.array(z.string()).optional(),
      restart_on_save: z.array(z.string()).optional(),
    }),
  ),
  host_files: z.array(z.string()).optional(),
  host_projects: z.array(z.string()).optional(),
  read_transcripts: z.boolean().optional(),
  keep_sessions_days: z.int().positive().optional(),
  model: ModelChoiceSchema.omit({ baseUrl: true }).extend({ base_url: z.string().optional() }).optional(),
  /** By endpoint, each encrypted by the system's keyring. */
  sealed_model_keys: z.record(z.string(), z.string()).optional(),
});
type SettingsFile = z.infer<typeof FileSchema>;
const SETTINGS = { format: FORMAT, version: 2, schema: FileSchema, kind: 'a settings file' };

const settingsPath = (): string => join(homeFolder(), 'settings.json');

function readFile(): SettingsFile {
  const { version } = SETTINGS;
  const file = readStored(SETTINGS, settingsPath()) ?? { format: FORMAT, version, servers: [] };
  if (file.version === version) return file;
  const servers = file.servers.map(({ allowed_tools, allowed_for, ...server }) => ({
    ...server,
    consents: migrateConsent({ label: server.label, allowed_tools, allowed_for }),
  }));
  return { ...file, version, servers };
}

/** Settles whom an older file's consent was for, before new sessions can blur that. */
export async function upgradeSettings(): Promise<void> {
  if (readStored(SETTINGS, settingsPath())?.version === 1) await rewrite(() => ({}));
}

export function readSettings(): ServerSettings[] {
  return readFile().servers;
}

export function settingsOf(label: string, all = readSettings()): ServerSettings {
  return all.find((server) => server.label === label) ?? { label, pinned_session: null, consents: [] };
}

export function allowedTools({ consents }: ServerSettings, identity: string): string[] {
  return consents.find(({ server }) => server === identity)?.tools ?? [];
}

export function updateConsent(
  label: string,
  identity: string,
  change: (tools: string[]) => string[],
): Promise<void> {
  return updateSettings(label, (settings) => {
    const tools = [...new Set(change(allowedTools(settings, identity)))];
    const others = settings.consents.filter(({ server }) => server !== identity);
    return { consents: tools.length > 0 ? [...others, { server: identity, tools }] : others };
  });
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

export function removeHostSource(path: string): Promise<void> {
  const without = (paths?: string[]): string[] | undefined => paths?.filter((other) => other !== path);
  return rewrite((file) => ({
    host_files: without(file.host_files),
    host_projects: without(file.host_projects),
  }));
}

export function readsTranscripts(): boolean {
  return readFile().read_transcripts ?? true;
}

export function saveReadsTranscripts(isOn: boolean): Promise<void> {
  return rewrite(() => ({ read_transcripts: isOn }));
}

/** Null while sessions are kept forever. */
export function readRetentionDays(): number | null {
  return readFile().keep_sessions_days ?? null;
}

export function saveRetentionDays(days: number | null): Promise<void> {
  return rewrite(() => ({ keep_sessions_days: days ?? undefined }));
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

const updates = new UpdateQueue();

function rewrite(change: (file: SettingsFile) => Partial<SettingsFile>): Promise<void> {
  return updates.add(() => {
    const file = readFile();
    return writeStored(SETTINGS, settingsPath(), { ...file, ...change(file) });
  });
}

export async function unpinSessions(ids: string[]): Promise<void> {
  for (const { label, pinned_session } of readSettings()) {
    if (pinned_session !== null && ids.includes(pinned_session))
      await updateSettings(label, () => ({ pinned_session: null }));
  }
}
