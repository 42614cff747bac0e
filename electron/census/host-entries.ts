import type { CensusEntry } from '../../shared/census/catalogue-entry';
import { InputError } from '../../shared/errors';
import { whyNotStarted } from '../../shared/hosts/found-servers';
import { packageOf } from '../../shared/servers/label';
import { readHostConfig, type HostConfig, type HostEntry } from '../hosts/find-servers';
import { unwrapCommand } from '../hosts/wrapper';

/** A config that the user named is refused for a malformed entry, as a catalogue is. */
export function entriesOfConfigFile(path: string): CensusEntry[] {
  const config = readHostConfig(path);
  if (config.error !== null) throw new InputError(config.error);
  const malformed = config.servers.find(
    ({ disabled, target, problem }) => !disabled && target === '' && !problem?.startsWith('An extension'),
  );
  if (malformed) throw new InputError(`${path}, entry "${malformed.name}": ${malformed.problem}`);
  return entriesOfHosts([config]);
}

/** A server that several hosts share runs once. Different servers of one name are numbered. */
export function entriesOfHosts(configs: HostConfig[]): CensusEntry[] {
  const seen = new Set<string>();
  const entries = new Map<string, CensusEntry>();
  // Those that are held back come last, so that they take neither the place nor the name of one that runs.
  const servers = configs
    .flatMap((config) => config.servers)
    .sort((a, b) => Number(a.held !== null) - Number(b.held !== null));
  for (const server of servers) {
    const identity = JSON.stringify([server.name, server.spec]);
    if (seen.has(identity)) continue;
    seen.add(identity);
    let { name } = server;
    for (let number = 2; entries.has(name); number++) name = `${server.name} (${number})`;
    entries.set(name, entryOf(server, name));
  }
  return [...entries.values()];
}

function entryOf(server: HostEntry, name: string): CensusEntry {
  const { raw, target, spec } = server;
  const written = raw && spec.kind === 'stdio' ? [raw.command, ...raw.args] : [target];
  const command = unwrapCommand(written) ?? written;
  return {
    name,
    package: packageOf(command) ?? name,
    command,
    spec,
    calls: [],
    auto: true,
    quick: false,
    problem: whyNotStarted(server),
  };
}
