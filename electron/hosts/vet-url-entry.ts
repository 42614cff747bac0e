// Watching must not break a server that worked, so a URL entry is wrapped only once the bridge is known to reach it.
import type { SignInOffer } from '../../shared/hosts/found-servers';
import type { SignInNeed } from '../../shared/protocol/unauthorized';
import { formatCommandLine } from '../../shared/servers/command-line';
import { headerValue } from '../../shared/servers/header-lines';
import type { HttpSpec } from '../../shared/servers/server-spec';
import { signInOf } from '../sign-in/token-store';
import type { Fields } from './bridged-entry';
import { readDocument } from './config-document';
import { findHostConfigs, type HostConfig, type HostEntry } from './find-servers';
import { placeOf } from './hold-back';
import { KNOWN_HOSTS, thisSystem } from './known-hosts';
import { stringsOf, valueAt } from './known/host-settings';
import { launcherPath } from './launcher';

export type Reach = (
  spec: HttpSpec,
) => Promise<{ ok: true } | { ok: false; reason: string; needsSignIn?: SignInNeed }>;

export interface Verdict {
  wraps: boolean;
  note?: string;
  /** What would let it be wrapped. */
  signIn?: SignInOffer;
}

const APPROVE = ' To approve its file, name it with --config, or add it in the window.';

export async function vetUrlEntry(config: HostConfig, entry: HostEntry, reach: Reach): Promise<Verdict> {
  const { name, spec, problem, jsonPath } = entry;
  if (spec.kind !== 'http') return { wraps: true };
  const fields = valueAt(readDocument(config.path, config.format).root, jsonPath) as Fields;
  const obstacle = obstacleTo(config, entry, fields);
  if (obstacle) return { wraps: false, note: `${name} is left alone. ${obstacle}` };

  const client = clientOf(fields);
  const hasOwnKey = headerValue(spec.headers, 'Authorization') !== undefined || fields.bearer_token_env_var;
  const ownSignIn = `The host's own sign-in, if it has one, stops applying. To sign in, run: ${loginLine(entry, client)}`;
  if (problem !== null)
    return {
      wraps: true,
      note: `${name} is wrapped unchecked. ${problem}${hasOwnKey ? '' : ` ${ownSignIn}`}`,
    };

  const reached = await reach(spec);
  // Some servers list their tools for anyone, and ask who it is only at a call.
  if (reached.ok)
    return {
      wraps: true,
      note: hasOwnKey || signInOf(new URL(spec.url)) ? undefined : `${name}: ${ownSignIn}`,
    };
  if (!reached.needsSignIn || hasOwnKey)
    return {
      wraps: false,
      note: `${name} is left alone, because Weighbridge cannot reach it. ${reached.reason}`,
    };
  const { reason, scope } = reached.needsSignIn;
  const wanted = { ...client, scope: reason === 'scope' ? scope : client.scope };
  return {
    wraps: false,
    note: `${name} is left alone until you sign in, because the host's own sign-in would stop applying. Run: ${loginLine(entry, wanted)}`,
    signIn: { entry: entry.id, name, ...wanted },
  };
}

/** What the host does for the entry that the bridge could not, or would not be allowed to. */
function obstacleTo(config: HostConfig, entry: HostEntry, fields: Fields): string | undefined {
  const { name, spec, held, project } = entry;
  // Trying it would send the user's variables wherever a project's file says.
  if (held)
    return `${held} So it is not contacted, and cannot be tried first.${entry.disabled ? '' : APPROVE}`;
  if (/^ws/i.test(String(fields.type)) || (spec.kind === 'http' && /^(?!https?:)\w+:\/\//i.test(spec.url)))
    return 'Weighbridge speaks only stdio and HTTP.';
  const helper = ['headersHelper', 'http_headers_helper', 'authProviderType', 'auth'].find(
    (key) => typeof fields[key] === 'string' && !/^(dynamic_discovery|oauth)$/.test(fields[key]),
  );
  if (helper) return `Its "${helper}" has the host fetch credentials, which it does only for a URL.`;

  const host = KNOWN_HOSTS.find(({ id }) => id === config.hostId);
  const place = placeOf(thisSystem(), config.project ?? project ?? process.cwd());
  const blocked = host?.whyOff?.({
    ...place,
    name,
    spec: { kind: 'stdio', command: [launcherPath()], env: {} },
    file: config.path,
    inProjectFile: config.project !== null,
  });
  if (blocked) return `Its host would not start it as a command. ${blocked}`;
  const twin =
    host?.urlEntries?.mergesFiles &&
    findHostConfigs().find(
      (other) =>
        other.hostId === host.id &&
        other.path !== config.path &&
        (other.project === null || config.project === null || other.project === config.project) &&
        other.servers.some((each) => each.name === name && each.transport === 'http'),
    );
  return twin
    ? `${host.name} merges it with the entry in ${twin.shownPath}, and cannot mix a URL with a command.`
    : undefined;
}

type Client = Pick<SignInOffer, 'clientId' | 'scope'>;

/** The client and the scopes that the entry has its host sign in with. */
function clientOf(fields: Fields): Client {
  const first = (...paths: string[]): string | undefined =>
    paths
      .map((path) => stringsOf([valueAt(fields, path.split('.'))].flat()).join(' '))
      .find((text) => text !== '' && !/[${]/.test(text));
  return {
    clientId: first('oauth.clientId', 'oauth.client_id', 'auth.CLIENT_ID', 'oauthClientId'),
    scope: first('oauth.scopes', 'oauth.scope', 'auth.scopes', 'oauthScopes', 'scopes'),
  };
}

/** With the URL as the entry writes it, so that no variable's value is shown. */
function loginLine({ target, spec }: HostEntry, { clientId, scope }: Client): string {
  const isWhole = spec.kind === 'http' && spec.url === target && !target.includes('{');
  const line = formatCommandLine([
    ...['weighbridge', 'login', '--url', target],
    ...(clientId ? ['--client-id', clientId] : []),
    ...(scope ? ['--scope', scope] : []),
  ]);
  return isWhole ? line : `${line} (with the URL filled in)`;
}
