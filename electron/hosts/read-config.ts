import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { InputError, messageOf } from '../../shared/errors';
import type { FoundConfig, FoundServer } from '../../shared/hosts/found-servers';
import { isObject } from '../../shared/protocol/tool';
import { readDocument, type ConfigFormat } from './config-document';
import { KNOWN_HOSTS, type KnownHost } from './known-hosts';
import type { System, VariableSyntax } from './known/host-facts';
import { shortPath, valueAt } from './known/host-settings';
import { isEntry, readEntry, type Entry } from './read-entry';

export interface HostEntry extends FoundServer, Entry {
  /** The keys that lead to the entry, in JSON and in TOML. */
  jsonPath: string[];
}

export interface HostConfig extends FoundConfig {
  /** Null for a file that no known host is found to read. */
  hostId: KnownHost['id'] | null;
  format: ConfigFormat;
  /** The folder of a per-project file, which a team may share. */
  project: string | null;
  servers: HostEntry[];
}

export interface ConfigSource {
  path: string;
  host: KnownHost | undefined;
  project: string | null;
}

const SERVER_KEYS = [...new Set(KNOWN_HOSTS.flatMap((host) => (host.isEntry ? [] : host.key)))];
/** For a config of no known host. A bare `$X` is left alone, since most hosts pass it on. */
export const COMMON_VARIABLES: VariableSyntax[] = ['braces', 'env', 'editor'];

/** Never throws: a file that cannot be read has an `error`. */
export function readConfig({ path, host, project }: ConfigSource, system: System): HostConfig {
  const format = host?.format ?? (/\.toml$/i.test(path) ? 'toml' : 'json');
  const shownPath = shortPath(path, system.home);
  const describe = (reader: KnownHost | undefined): Omit<HostConfig, 'servers' | 'error' | 'warnings'> => ({
    path,
    shownPath,
    host: reader?.name ?? 'Other host',
    hostId: reader?.id ?? null,
    format,
    project,
  });
  try {
    const { root, warnings } = readDocument(path, format);
    const reader = host ?? hostOfContent(root);
    const variables = reader?.variables ?? COMMON_VARIABLES;
    // In a file of other settings, a "command" at the top may be anything's.
    const isOfServers = /mcp/i.test(basename(path)) || (!host && Object.values(root).every(isEntry));
    const entries = entriesOf(root, path, isOfServers);
    const servers = entries.map(({ jsonPath, value, project: own }): HostEntry => {
      const entry = readEntry(value, { ...system, variables, project: own ?? project, file: path });
      const isListedOff = (host ? [host] : KNOWN_HOSTS).some((each) => each.isListedOff?.(root, jsonPath));
      const disabled = entry.disabled || isListedOff;
      return {
        id: entryId(path, jsonPath),
        name: jsonPath.at(-1)!,
        project: own ?? project,
        jsonPath,
        ...entry,
        disabled,
        held: disabled ? 'Disabled in its config.' : null,
      };
    });
    return { ...describe(reader), servers, error: null, warnings };
  } catch (error) {
    return {
      ...describe(host),
      servers: [],
      error: messageOf(error).replace(path, () => shownPath),
      warnings: [],
    };
  }
}

export function entryId(path: string, jsonPath: string[]): string {
  return createHash('sha256')
    .update(JSON.stringify([path, jsonPath]))
    .digest('hex')
    .slice(0, 16);
}

/** Most hosts use `mcpServers`, so only the other keys tell. */
export function hostOfContent(root: Record<string, unknown>): KnownHost | undefined {
  if ('mcpServers' in root) return undefined;
  return KNOWN_HOSTS.find((host) => (host.isEntry ? amongSettings(root, host).length > 0 : host.key in root));
}

function amongSettings(root: Record<string, unknown>, host: KnownHost): WrittenEntry[] {
  const table = root[host.key];
  return Object.entries(isObject(table) ? table : {})
    .filter(([, value]) => host.isEntry?.(value))
    .map(([name, value]) => ({ jsonPath: [host.key, name], value, project: null }));
}

interface WrittenEntry {
  jsonPath: string[];
  value: unknown;
  project: string | null;
}

/** Wherever any host keeps them, since a file's host may be unknown. Failing that, at the top if `mayBeFlat`. */
export function entriesOf(root: Record<string, unknown>, name: string, mayBeFlat: boolean): WrittenEntry[] {
  const under = (keys: string[], project: string | null = null): WrittenEntry[] => {
    const table = valueAt(root, keys) ?? {};
    if (!isObject(table)) {
      if (Array.isArray(table) && table.length === 0) return [];
      throw new InputError(
        `${name}: "${keys.join('.')}" should hold each server under its name. Correct it and try again.`,
      );
    }
    return Object.entries(table).map(([key, value]) => ({ jsonPath: [...keys, key], value, project }));
  };
  const entries = [
    ...SERVER_KEYS.flatMap((key) => under([key])),
    ...KNOWN_HOSTS.flatMap((host) => amongSettings(root, host)),
    ...KNOWN_HOSTS.flatMap(({ olderKeys }) => (olderKeys ? under(olderKeys) : [])),
    ...KNOWN_HOSTS.flatMap(({ keysOfProject }) =>
      keysOfProject ? projectsOf(root).flatMap((folder) => under(keysOfProject(folder), folder)) : [],
    ),
  ];
  return entries.length > 0 || !mayBeFlat ? entries : under([]).filter(({ value }) => isEntry(value));
}

export function projectsOf(root: Record<string, unknown>): string[] {
  return isObject(root.projects) ? Object.keys(root.projects) : [];
}
