import { InputError, messageOf } from '../../shared/errors';
import type { Handlers } from '../../shared/ipc/call';
import type { replayCalls, ReplayPreview, ReplayTarget } from '../../shared/ipc/replay-calls';
import type { RecordingHeader } from '../../shared/recording/records';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { expandHome } from '../library/expand-home';
import { originalServer } from '../library/original-server';
import { allowedTools, readSettings, updateSettings } from '../library/settings';
import type { Services } from './services';

interface Source {
  header: RecordingHeader;
  external: boolean;
}

export function replayHandlers({
  window,
  library,
  connections,
  savedServers,
}: Services): Handlers<typeof replayCalls> {
  const change: typeof updateSettings = async (label, update) => {
    await updateSettings(label, update);
    window.emit('settingsChanged', readSettings());
  };

  function ownServer({ header, external }: Source): ServerSpec {
    if (external) throw new InputError('This recording was opened from a file, so its command is not run.');
    const saved = savedServers
      .list()
      .find(({ name, secretsMissing }) => name === header.label && !secretsMissing);
    const spec = saved && savedServers.forLaunching(saved.name);
    // A saved server's credentials go only to its own URL.
    if (spec?.kind === 'http' && saved?.spec.kind === 'http' && saved.spec.url === header.url) return spec;
    const variables = Object.entries(spec?.kind === 'stdio' ? spec.env : {});
    return originalServer(
      header,
      Object.fromEntries(variables.filter(([name]) => header.env_names?.includes(name))),
    );
  }

  function offer(source: Source): ReplayPreview['original'] {
    try {
      const spec = ownServer(source);
      if (spec.kind === 'http') return { spec: { ...spec, url: source.header.url ?? '', headers: {} } };
      return { spec: spec.kind === 'stdio' ? { ...spec, env: {} } : spec };
    } catch (error) {
      return { problem: messageOf(error) };
    }
  }

  function serverFor(target: ReplayTarget, source: Source): { spec: ServerSpec; label?: string } {
    if (target.kind === 'same') return { spec: ownServer(source), label: source.header.label };
    if (target.kind === 'typed') return { spec: expandHome(target.spec) };
    return { spec: expandHome(savedServers.forLaunching(target.name)), label: target.name };
  }

  return {
    restartServer: ({ connection }) => connections.restart(connection),
    getRefusedCalls: ({ connection }) => connections.get(connection).refusedCalls(),
    async answerConsent({ connection: id, tools }) {
      const connection = connections.get(id);
      if (tools.length > 0) {
        const { identity } = connection;
        await change(connection.label, (settings) => ({
          allowed_tools: [...new Set([...allowedTools(settings, identity), ...tools])],
          allowed_for: identity,
        }));
      }
      await connection.answerConsent(tools);
    },
    forgetCalls: ({ connection }) => connections.get(connection).forgetCalls(),
    async previewReplay({ session }) {
      const source = await library.call('replaySource', { session });
      const { header, calls, skipped } = source;
      return {
        label: header.label,
        calls: calls.length,
        skipped,
        original: offer(source),
        draft: draftOf(source),
      };
    },
    async replaySession({ session, target }) {
      const source = await library.call('replaySource', { session });
      const { spec, label } = serverFor(target, source);
      return connections.launch(spec, {
        label,
        replay: { session, calls: source.calls, isForeign: source.external },
      });
    },
    getSettings: () => readSettings(),
    pinRun: ({ label, session }) => change(label, () => ({ pinned_session: session })),
    withdrawConsent: ({ label, tool }) =>
      change(label, ({ allowed_tools }) => ({
        allowed_tools: allowed_tools.filter((name) => name !== tool),
      })),
  };
}

/** Someone else's recording must not suggest where the user's credentials go. */
function draftOf({ header, external }: Source): ServerSpec | undefined {
  const { url, launch_masked, header_names = [] } = header;
  if (external || launch_masked || !url) return undefined;
  return { kind: 'http', url, headers: Object.fromEntries(header_names.map((name) => [name, ''])) };
}
