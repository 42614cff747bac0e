import { InputError } from '../../shared/errors';
import type { SavedServerView } from '../../shared/ipc/server-calls';
import { isSecretName } from '../../shared/secrets/names';
import { maskCommand, maskText } from '../../shared/secrets/mask';
import { secretValuesOf } from '../../shared/secrets/values';
import { ServerSpecSchema, type ServerSpec } from '../../shared/servers/server-spec';
import { expandHome } from './expand-home';
import { readServers, updateServers, type StoredServer } from './servers-file';

/** The system's keyring. It is asked only when there is a secret, since asking can show a prompt. */
export interface Cipher {
  isAvailable(): boolean;
  seal(text: string): string;
  unseal(sealed: string): string;
}

const MASK = '********';

/** The servers in the sidebar. Without a keyring, their secrets last as long as this object. */
export class SavedServers {
  /** By the stored form, so that an edit of the file is not overridden from here. */
  private readonly wholeSpecs = new Map<string, ServerSpec>();
  private readonly maskedWords = new Set<string>();

  constructor(private readonly cipher: Cipher) {}

  list(): SavedServerView[] {
    return readServers().map((server) => ({
      name: server.name,
      spec: server.spec,
      secretsMissing: !this.wholeSpecOf(server),
    }));
  }

  async save(name: string, spec: ServerSpec): Promise<void> {
    const server = withoutSecrets(name, spec);
    if (hasSecrets(server) && this.cipher.isAvailable())
      server.sealed = this.cipher.seal(JSON.stringify(spec));
    await updateServers((servers) => {
      const index = servers.findIndex((other) => other.name === name);
      return index < 0 ? [...servers, server] : servers.with(index, server);
    });
    this.wholeSpecs.set(keyOf(server), spec);
  }

  async remove(name: string): Promise<void> {
    await updateServers((servers) => servers.filter((server) => server.name !== name));
  }

  /** Variables whose secrets were not kept are empty; such words of the command stay masked. */
  forEditing(name: string): ServerSpec {
    const server = find(name);
    const whole = this.wholeSpecOf(server);
    if (whole || server.spec.kind !== 'stdio') return whole ?? server.spec;
    for (const index of server.masked_words) this.maskedWords.add(server.spec.command[index]!);
    return withVariables(server, () => '');
  }

  forLaunching(name: string): ServerSpec {
    const spec = this.wholeSpecOf(find(name));
    if (spec) return spec;
    throw new InputError(`No keyring holds the secrets of "${name}". Edit the server and enter them again.`);
  }

  /** Refuses a command that came back from `forEditing` with a secret still masked. */
  checkSecretsEntered(spec: ServerSpec): void {
    const masked = spec.kind === 'stdio' && spec.command.find((word) => this.maskedWords.has(word));
    if (masked) throw new InputError(`"${masked}" is a masked secret. Enter its value again.`);
  }

  private wholeSpecOf(server: StoredServer): ServerSpec | undefined {
    if (!hasSecrets(server)) return server.spec;
    const remembered = this.wholeSpecs.get(keyOf(server));
    if (remembered || !server.sealed) return remembered;
    try {
      return ServerSpecSchema.parse(JSON.parse(this.cipher.unseal(server.sealed)));
    } catch {
      // The keyring is locked, or the file came from another computer.
      return undefined;
    }
  }
}

/** For the command line, which has no keyring: secret variables come from its own environment. */
export function resolveSavedServer(name: string): ServerSpec {
  const server = find(name);
  if (server.masked_words.length > 0) {
    throw new InputError(
      `The command of "${name}" holds a secret that only the window can read. Give the command itself, after --.`,
    );
  }
  const missing = server.masked_env.filter((variable) => !process.env[variable]);
  if (missing.length > 0) {
    throw new InputError(
      `"${name}" has secrets that only the window can read. Set ${missing.join(' and ')} in this shell.`,
    );
  }
  return expandHome(withVariables(server, (variable) => process.env[variable]!));
}

export function checkSavedServerExists(name: string): void {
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

function withoutSecrets(name: string, spec: ServerSpec): StoredServer {
  if (spec.kind !== 'stdio') return { name, spec, masked_env: [], masked_words: [] };
  const values = secretValuesOf(spec);
  const command = maskCommand(spec.command, values);
  const secretNames = Object.entries(spec.env)
    .filter(([variable, value]) => value && (isSecretName(variable) || maskText(value, values) !== value))
    .map(([variable]) => variable);
  const env = { ...spec.env, ...Object.fromEntries(secretNames.map((variable) => [variable, MASK])) };
  return {
    name,
    spec: { ...spec, command, env },
    masked_env: secretNames,
    masked_words: [...command.keys()].filter((index) => command[index] !== spec.command[index]),
  };
}

function withVariables({ spec, masked_env }: StoredServer, valueOf: (name: string) => string): ServerSpec {
  if (spec.kind !== 'stdio') return spec;
  const secrets = Object.fromEntries(masked_env.map((name) => [name, valueOf(name)]));
  return { ...spec, env: { ...spec.env, ...secrets } };
}

function hasSecrets(server: StoredServer): boolean {
  return server.masked_env.length + server.masked_words.length > 0;
}

function keyOf({ name, spec }: StoredServer): string {
  return JSON.stringify([name, ServerSpecSchema.parse(spec)]);
}
