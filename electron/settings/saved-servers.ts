import { InputError } from '../../shared/errors';
import type { SavedServerView } from '../../shared/servers/remembered';
import { headerValue } from '../../shared/servers/header-lines';
import { isLauncherName } from '../../shared/servers/launchers';
import { ServerSpecSchema, type ServerSpec } from '../../shared/servers/server-spec';
import { isSameServer, labelOfSpec, launchText } from './server-identity';
import { expandHome, readServers, updateServers, type StoredServer } from './servers-file';
import { hasSecrets, maskedLaunch, maskedNames, withoutSecrets, withValues } from './stored-secrets';

/** The system's keyring. It is asked only when there is a secret, since asking can show a prompt. */
export interface Cipher {
  /** Undefined if there is no keyring to be had. */
  seal(text: string): Promise<string | undefined>;
  unseal(sealed: string): Promise<string>;
}

/** The servers in the sidebar. Without a keyring, their secrets last as long as this object. */
export class SavedServers {
  /** By the stored form, so that an edit of the file is not overridden from here. */
  private readonly wholeSpecs = new Map<string, ServerSpec>();
  private readonly maskedWords = new Set<string>();

  constructor(private readonly cipher: Cipher) {}

  async list(): Promise<SavedServerView[]> {
    return [...(await this.withWholeSpecs())].map(([server, whole]) => ({
      name: server.name,
      label: labelOf(server),
      spec: server.spec,
      secretsMissing: !whole,
    }));
  }

  /**
   * Where a launch goes. Its name is never that of another saved launch, save the one that it `replaces`.
   * One server with other arguments keeps its label, so that its runs are still compared.
   */
  async placeFor(
    spec: ServerSpec,
    wanted?: string,
    replaces?: string,
  ): Promise<{ name: string; label: string }> {
    const wholes = await this.withWholeSpecs();
    const servers = [...wholes.keys()];
    const launched = expandHome(spec);
    const base = wanted ?? labelOfSpec(launched);
    const isSame = (server: StoredServer): boolean => {
      const whole = wholes.get(server);
      // A locked keyring may hold other secrets than these.
      if (!whole) return !server.sealed && isMaskedAlike(server, spec);
      return launchText(expandHome(whole)) === launchText(launched);
    };
    const isAlike = (server: StoredServer): boolean => isSameServer(expandHome(server.spec), launched);
    const isDefault = ({ name }: StoredServer): boolean =>
      name.startsWith(`${base} (`) || isLauncherName(name);
    const known = servers.find(
      (server) => (server.name === base || (!wanted && isDefault(server))) && isSame(server),
    );
    if (known) return { name: known.name, label: labelOf(known) };

    let name = base;
    for (let count = 2; ; count++) {
      const holder = servers.find((server) => server.name === name);
      if (!holder) break;
      if (name === replaces || isSame(holder))
        return { name, label: isAlike(holder) ? labelOf(holder) : name };
      name = `${base} (${count})`;
    }
    // A recording holds no variable's value, so only the label can say which set it had.
    const recorded = (other: ServerSpec): string => startOf(withoutSecrets('', expandHome(other)).spec);
    const peers = servers.filter((server) => labelOf(server) === base);
    const shares = !wanted && peers.every((peer) => isAlike(peer) && recorded(peer.spec) !== recorded(spec));
    return { name, label: shares ? base : name };
  }

  async save(name: string, spec: ServerSpec, label = name): Promise<void> {
    const server: StoredServer = { ...withoutSecrets(name, spec), ...(label !== name && { label }) };
    if (hasSecrets(server)) server.sealed = await this.cipher.seal(JSON.stringify(spec));
    await updateServers((servers) => {
      const index = servers.findIndex((other) => other.name === name);
      return index < 0 ? [...servers, server] : servers.with(index, server);
    });
    this.wholeSpecs.set(keyOf(server), spec);
  }

  async remove(name: string): Promise<void> {
    await updateServers((servers) => servers.filter((server) => server.name !== name));
  }

  /** Variables and headers whose secrets were not kept are empty; a command or URL stays masked. */
  async forEditing(name: string): Promise<ServerSpec> {
    const server = find(name);
    const whole = await this.wholeSpecOf(server);
    if (whole) return whole;
    for (const word of maskedLaunch(server)) this.maskedWords.add(word);
    return withValues(server, () => '');
  }

  async forLaunching(name: string): Promise<ServerSpec> {
    const spec = await this.wholeSpecOf(find(name));
    if (spec) return spec;
    throw new InputError(`No keyring holds the secrets of "${name}". Edit the server and enter them again.`);
  }

  /** Refuses a command or URL that came back from `forEditing` with a secret still masked. */
  assertSecretsEntered(spec: ServerSpec): void {
    if (spec.kind === 'demo') return;
    const masked = (spec.kind === 'http' ? [spec.url] : spec.command).find((word) =>
      this.maskedWords.has(word),
    );
    if (masked) throw new InputError(`"${masked}" is a masked secret. Enter its value again.`);
  }

  private async withWholeSpecs(): Promise<Map<StoredServer, ServerSpec | undefined>> {
    const wholes = new Map<StoredServer, ServerSpec | undefined>();
    for (const server of readServers()) wholes.set(server, await this.wholeSpecOf(server));
    return wholes;
  }

  private async wholeSpecOf(server: StoredServer): Promise<ServerSpec | undefined> {
    if (!hasSecrets(server)) return server.spec;
    const remembered = this.wholeSpecs.get(keyOf(server));
    if (remembered || !server.sealed) return remembered;
    try {
      return ServerSpecSchema.parse(JSON.parse(await this.cipher.unseal(server.sealed)));
    } catch {
      // The keyring is locked, or the file came from another computer.
      return undefined;
    }
  }
}

/** For the command line, which has no keyring: secret variables come from its environment, headers from `headers`. */
export function resolveSavedServer(name: string, headers: Record<string, string> = {}): ServerSpec {
  const server = find(name);
  const isHttp = server.spec.kind === 'http';
  if (maskedLaunch(server).length > 0) {
    const [what, how] = isHttp ? ['URL', 'with --url'] : ['command', 'after --'];
    throw new InputError(
      `The ${what} of "${name}" holds a secret that only the window can read. Give the ${what} itself, ${how}.`,
    );
  }
  const valueOf = (field: string): string =>
    (isHttp ? headerValue(headers, field) : process.env[field]) ?? '';
  const missing = maskedNames(server).filter((field) => !valueOf(field));
  if (missing.length > 0) {
    throw new InputError(
      `"${name}" has secrets that only the window can read. Set ${missing.join(' and ')} ${isHttp ? 'with --header' : 'in this shell'}.`,
    );
  }
  const spec = withValues(server, valueOf);
  return spec.kind === 'http' ? { ...spec, headers: { ...spec.headers, ...headers } } : expandHome(spec);
}

export function savedLabel(name: string): string {
  return labelOf(find(name));
}

/** Whether this launch is the server that is saved under that name, or none is. */
export function holdsName(name: string, spec: ServerSpec): boolean {
  const server = readServers().find((other) => other.name === name);
  return !server || isMaskedAlike(server, spec);
}

function labelOf({ name, label }: StoredServer): string {
  return label ?? name;
}

function isMaskedAlike(server: StoredServer, spec: ServerSpec): boolean {
  const masked = (other: ServerSpec): string =>
    launchText(withoutSecrets('', expandHome(other)).spec, (name, value) =>
      maskedNames(server).includes(name) ? '' : value,
    );
  return masked(server.spec) === masked(spec);
}

function startOf(spec: ServerSpec): string {
  if (spec.kind === 'demo') return launchText(spec);
  return launchText(spec.kind === 'http' ? { ...spec, headers: {} } : { ...spec, env: {} });
}

export function assertSavedServerExists(name: string): void {
  find(name);
}

function find(name: string): StoredServer {
  const servers = readServers();
  const server = servers.find((other) => other.name === name);
  if (server) return server;
  const names = servers.map((other) => other.name).join(', ');
  throw new InputError(
    `No saved server is named "${name}". ${names ? `There are: ${names}.` : 'Save one when you launch it in the window.'}`,
  );
}

function keyOf({ name, spec }: StoredServer): string {
  return JSON.stringify([name, ServerSpecSchema.parse(spec)]);
}
