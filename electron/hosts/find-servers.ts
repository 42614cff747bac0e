import { basename, isAbsolute, join, resolve, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { messageOf } from '../../shared/errors';
import { homeFolder } from '../files/paths';
import { headSchema, readStored, UpdateQueue, writeStored } from '../files/stored-file';
import { readHostSources } from '../settings/settings';
import { readDocument } from './config-document';
import { holdingBack, placeOf } from './hold-back';
import { configLocations, KNOWN_HOSTS, thisSystem, type ConfigLocation } from './known-hosts';
import type { Place, System } from './known/host-facts';
import { realPath, withoutStar } from './known/host-settings';
import { readAddOns } from './read-add-ons';
import { projectsOf, readConfig, type ConfigSource, type HostConfig, type HostEntry } from './read-config';

export type { HostConfig, HostEntry } from './read-config';

interface FindOptions extends Partial<System> {
  /** Files that the user named, which approves their servers. */
  extraFiles?: readonly string[];
  /** Files to list without approving them. */
  alsoRead?: readonly string[];
  /** Besides the working folder and the folders that hosts list. */
  projects?: readonly string[];
  cwd?: string;
}

/**
 * The hosts' configs and those that the user added in the window, as they are on disk now.
 * @throws InputError for damaged settings, unless `onDamage` takes it.
 */
export function currentConfigs(
  options: Omit<FindOptions, 'projects'> = {},
  onDamage?: OnDamage,
): HostConfig[] {
  const added = onDamage ? unlessDamaged(readHostSources, onDamage) : readHostSources();
  const extraFiles = [...(added?.extraFiles ?? []), ...(options.extraFiles ?? [])];
  return findHostConfigs({ ...options, extraFiles, projects: added?.projects });
}

type OnDamage = (message: string) => void;

/** A damaged file of ours must not keep anyone from listing or unwrapping. */
export function unlessDamaged<Value>(read: () => Value, onDamage?: OnDamage): Value | undefined {
  try {
    return read();
  } catch (error) {
    onDamage?.(messageOf(error));
    return undefined;
  }
}

/** Every config that has servers or cannot be read, and each of `extraFiles`. It starts no server. */
export function findHostConfigs(options: FindOptions = {}): HostConfig[] {
  const { extraFiles = [], alsoRead = [], projects = [], cwd = process.cwd(), ...given } = options;
  const system = { ...thisSystem(), ...given };
  const folders = [cwd, ...projects, ...userLocations(system).flatMap(listedProjects)];
  const locations = configLocations(system, [...new Set(folders.map((folder) => resolve(folder)))]);
  const chosen = new Set(extraFiles.map((path) => realPath(path) ?? resolve(path)));

  const place = placeOf(system, resolve(cwd));
  const holdBack = holdingBack(place);
  const addOns = readAddOns(place).map((config) => holdBack(config, 'found'));
  const others = [...extraFiles, ...alsoRead].map((path) => sourceOf(path, system));
  const seen = new Set(addOns.map(({ path }) => realPath(path)));
  const configs = [...locations.flatMap(onDisk), ...others].flatMap((source) => {
    const file = realPath(source.path) ?? (chosen.has(source.path) ? source.path : undefined);
    if (file === undefined || seen.has(file)) return [];
    seen.add(file);
    const config = holdBack(
      withProfile(readConfig(source, system), source, place),
      chosen.has(file) ? 'named' : others.includes(source) ? 'remembered' : 'found',
    );
    const servers = config.servers.filter((entry) => !adjustsAddOn(entry, config, addOns));
    return servers.length > 0 || config.error !== null || chosen.has(file) ? [{ ...config, servers }] : [];
  });
  return [...configs, ...addOns];
}

function withProfile(config: HostConfig, { path, host }: ConfigSource, { settings }: Place): HostConfig {
  const partOf = unlessDamaged(() => host?.partOf?.(path, settings));
  return partOf === undefined ? config : { ...config, partOf };
}

/** An entry without a command or a URL is no server where it only changes an extension's. */
function adjustsAddOn({ name, target }: HostEntry, { hostId }: HostConfig, addOns: HostConfig[]): boolean {
  return (
    target === '' &&
    addOns.some((addOn) => addOn.hostId === hostId && addOn.servers.some((server) => server.name === name))
  );
}

/** One file that the user named, whose host is told from its place, its name or its keys. A failure is its `error`. */
export function readHostConfig(path: string, given: Partial<System> = {}): HostConfig {
  const system = { ...thisSystem(), ...given };
  const place = placeOf(system, process.cwd());
  const file = realPath(path);
  const addOn = file && readAddOns(place).find((config) => realPath(config.path) === file);
  return holdingBack(place)(addOn || readConfig(sourceOf(path, system), system), 'named');
}

function sourceOf(given: string, system: System): ConfigSource {
  const path = resolve(given);
  const locations = userLocations(system);
  const own = locations.find((location) => location.path === path);
  if (own) return own;
  for (const host of KNOWN_HOSTS) {
    const ending = host.projectFiles.map((file) => sep + join(file)).find((file) => path.endsWith(file));
    if (ending) return { path, host, project: resolve(path.slice(0, -ending.length) + sep) };
  }
  const name = basename(path);
  const isTelling = !['mcp.json', 'settings.json', 'config.json'].includes(name);
  const namesake = isTelling ? locations.find((location) => basename(location.path) === name) : undefined;
  return { path, host: namesake?.host, project: null };
}

function userLocations(system: System): ConfigLocation[] {
  return configLocations(system).flatMap(onDisk);
}

function listedProjects({ path, host }: ConfigLocation): string[] {
  if (!host.listsProjects) return [];
  try {
    return projectsOf(readDocument(path, host.format).root).filter((folder) => isAbsolute(folder));
  } catch {
    // The file's own row has the error.
    return [];
  }
}

function onDisk(location: ConfigLocation): ConfigLocation[] {
  if (location.project !== null) return [location];
  return withoutStar(location.path).map((path) => ({ ...location, path }));
}

// The configs that hold an entry of our wrapping, so that they can be found again from any folder.

const FORMAT = 'weighbridge.wrapped';

/** What gives a wrapped URL entry its bytes back: the text that wrapping replaced, and the text that it wrote. */
const OriginalSchema = z.object({
  entry: z.array(z.string()),
  form: z.object({ key: z.string(), type: z.string().optional() }),
  before: z.string(),
  after: z.string().min(1),
});
export type Original = z.infer<typeof OriginalSchema>;

const FileSchema = headSchema(FORMAT).extend({
  files: z.array(z.string()),
  /** By the config's path. Version 1 has none. */
  originals: z.record(z.string(), z.array(OriginalSchema)).default({}),
});
const WRAPPED = { format: FORMAT, version: 2, schema: FileSchema, kind: 'a list of wrapped configs' };

const wrappedPath = (): string => join(homeFolder(), 'wrapped.json');

/** Their absolute paths. @throws InputError */
export function readWrappedFiles(): string[] {
  return readStored(WRAPPED, wrappedPath())?.files ?? [];
}

/** @throws InputError */
export function readOriginals(path: string): Original[] {
  return readStored(WRAPPED, wrappedPath())?.originals[path] ?? [];
}

const updates = new UpdateQueue();

/** `originals` takes the place of those that the config had. @throws InputError */
export async function setWrapped(
  path: string,
  isWrapped: boolean,
  originals: Original[] = [],
): Promise<void> {
  if (readWrappedFiles().includes(path) === isWrapped && isDeepStrictEqual(readOriginals(path), originals))
    return;
  await updates.add(() => {
    const stored = readStored(WRAPPED, wrappedPath());
    const others = (stored?.files ?? []).filter((other) => other !== path);
    return writeStored(WRAPPED, wrappedPath(), {
      files: isWrapped ? [...others, path] : others,
      originals: { ...stored?.originals, [path]: originals.length > 0 ? originals : undefined },
    });
  });
}
