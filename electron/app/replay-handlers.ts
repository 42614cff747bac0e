import { InputError, messageOf } from '../../shared/errors';
import type { Handlers } from '../../shared/ipc/procedure';
import type { replayProcedures, ReplayPreview, ReplayTarget } from '../../shared/ipc/replay-procedures';
import type { RecordingHeader } from '../../shared/recording/records';
import { lacksHostVariables } from '../../shared/replay/plan-replay';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { nameSession, readNames } from '../sessions/session-names';
import { serverIdentity } from '../settings/server-identity';
import { expandHome } from '../settings/servers-file';
import { originalServer, savedServerOf } from '../settings/original-server';
import { savedLabel, type SavedServers } from '../settings/saved-servers';
import {
  allowedTools,
  readSettings,
  settingsOf,
  updateConsent,
  updateSettings,
  upgradeSettings,
} from '../settings/settings';
import type { Services } from './services';

interface Source {
  header: RecordingHeader;
  external: boolean;
}

/** The server that a session was of, with the secrets that were saved for it. */
export async function ownServer(
  savedServers: SavedServers,
  { header, external }: Source,
  given: Record<string, string> = {},
): Promise<ServerSpec> {
  if (external) throw new InputError('This recording was opened from a file, so its command is not run.');
  const name = savedServerOf(header)?.name;
  const saved = (await savedServers.list()).find((server) => server.name === name && !server.secretsMissing);
  const spec = saved && expandHome(await savedServers.forLaunching(saved.name));
  if (spec?.kind === 'http') return spec;
  const variables = Object.entries(spec?.kind === 'stdio' ? spec.env : {});
  const recorded = variables.filter(([name]) => header.env_names?.includes(name));
  return originalServer(header, { ...Object.fromEntries(recorded), ...given });
}

export function replayHandlers({
  window,
  library,
  connections,
  savedServers,
}: Services): Handlers<typeof replayProcedures> {
  const announce = (): void => window.emit('settingsChanged', readSettings());
  // A damaged file is reported by whatever reads it next.
  upgradeSettings().catch(() => undefined);

  async function offer(source: Source): Promise<ReplayPreview['original']> {
    try {
      const spec = await ownServer(savedServers, source);
      if (spec.kind === 'http') return { spec: { ...spec, url: source.header.url ?? '', headers: {} } };
      return { spec: spec.kind === 'stdio' ? { ...spec, env: {} } : spec };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  }

  async function serverFor(
    target: ReplayTarget,
    source: Source,
  ): Promise<{ spec: ServerSpec; label?: string; saved?: string }> {
    if (target.kind === 'same')
      return { spec: await ownServer(savedServers, source, target.env), label: source.header.label };
    if (target.kind === 'typed') return { spec: expandHome(target.spec) };
    const { name } = target;
    return { spec: expandHome(await savedServers.forLaunching(name)), label: savedLabel(name), saved: name };
  }

  /** Whose consent a restart or a replay of this session would use. */
  async function consentKey(session: string): Promise<{ label: string; identity: string }> {
    const view = connections.list().find((each) => each.session === session);
    if (view) return connections.get(view.id);
    const source = await library.ask('replaySource', { session });
    return { label: source.header.label, identity: serverIdentity(await ownServer(savedServers, source)) };
  }

  return {
    restartServer: ({ connection }) => connections.restart(connection),
    getRefusedCalls: ({ connection }) => connections.get(connection).refusedCalls(),
    async answerConsent({ connection: id, tools, remember }) {
      const connection = connections.get(id);
      if (remember) {
        await updateConsent(connection.label, connection.identity, (allowed) => [...allowed, ...tools]);
        announce();
      }
      await connection.answerConsent(tools);
    },
    async previewReplay({ session }) {
      const source = await library.ask('replaySource', { session });
      const { header, calls, skipped } = source;
      return {
        label: header.label,
        calls: calls.length,
        skipped,
        original: await offer(source),
        lacksHostVariables: lacksHostVariables(header),
        draft: draftOf(source),
      };
    },
    async replaySession({ session, target }) {
      const source = await library.ask('replaySource', { session });
      const { spec, ...names } = await serverFor(target, source);
      return connections.launch(spec, {
        ...names,
        replay: {
          session,
          calls: source.calls,
          isForeign: source.external,
          lacksHostVariables: spec.kind === 'stdio' && lacksHostVariables(source.header),
        },
      });
    },
    getSaveWatch: ({ connection }) => connections.saveWatch(connection),
    async setRestartOnSave({ connection, isOn }) {
      await connections.setRestartOnSave(connection, isOn);
      announce();
      return connections.saveWatch(connection);
    },
    getSessionNames: () => [...readNames()],
    async nameSession({ session, name }) {
      const sessions = await library.ask('listSessions', {});
      if (sessions.find(({ id }) => id === session)?.external)
        throw new InputError('This recording was opened from a file. Rename the file instead.');
      await nameSession(
        session,
        name,
        sessions.map(({ label }) => label),
      );
      window.emit('namesChanged', [...readNames()]);
    },
    getSettings: () => readSettings(),
    pinSession: ({ label, session }) =>
      updateSettings(label, () => ({ pinned_session: session })).then(announce),
    async getConsent({ session }) {
      const { label, identity } = await consentKey(session);
      return allowedTools(settingsOf(label), identity);
    },
    async withdrawConsent({ session, tool }) {
      const { label, identity } = await consentKey(session);
      await updateConsent(label, identity, (allowed) => allowed.filter((name) => name !== tool));
      announce();
    },
  };
}

/** Someone else's recording must not suggest where the user's credentials go. */
function draftOf({ header, external }: Source): ServerSpec | undefined {
  const { url, launch_masked, header_names = [] } = header;
  if (external || launch_masked || !url) return undefined;
  return { kind: 'http', url, headers: Object.fromEntries(header_names.map((name) => [name, ''])) };
}
