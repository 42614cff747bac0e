import { messageOf } from '../../shared/errors';
import type { Handlers } from '../../shared/ipc/call';
import type { serverCalls } from '../../shared/ipc/server-calls';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { freeLabel } from '../client/server-identity';
import { expandHome } from '../library/expand-home';
import { keepArguments } from './kept-call-handlers';
import type { Services } from './services';

export function serverHandlers(services: Services): Handlers<typeof serverCalls> {
  const { window, connections, savedServers } = services;
  const announceSaved = (): void => window.emit('savedServersChanged', savedServers.list());

  /** A damaged file must not stop a launch. Saving to it will say what is wrong. */
  function savedIfReadable(): { name: string; spec: ServerSpec }[] {
    try {
      return savedServers.list().map(({ name, spec }) => ({ name, spec: expandHome(spec) }));
    } catch {
      return [];
    }
  }

  return {
    async launchServer({ spec, label, save }) {
      savedServers.checkSecretsEntered(spec);
      const launched = expandHome(spec);
      const view = await connections.launch(launched, {
        label: label || freeLabel(launched, savedIfReadable()),
      });
      try {
        if (save) {
          await savedServers.save(view.label, spec);
          announceSaved();
        }
      } catch (error) {
        window.ask('showError', { message: `The server was launched but not saved. ${messageOf(error)}` });
      }
      return view;
    },
    launchSavedServer: ({ name }) =>
      connections.launch(expandHome(savedServers.forLaunching(name)), { label: name }),
    stopServer: ({ connection }) => connections.get(connection).stop(),
    listConnections: () => connections.list(),
    async callTool({ connection, tool, argumentsJson }) {
      const server = connections.get(connection);
      await Promise.all([
        server.callTool(tool, argumentsJson),
        keepArguments(services, { label: server.label, tool, argumentsJson }),
      ]);
    },
    cancelCall: ({ connection, id }) => connections.get(connection).cancelCall(id),
    planProbe: ({ connection }) => connections.get(connection).planProbe(),
    runProbe: ({ connection }) => connections.get(connection).runProbe(),
    cancelBatch: ({ connection }) => connections.get(connection).cancelBatch(),
    listSavedServers: () => savedServers.list(),
    getSavedServer: ({ name }) => savedServers.forEditing(name),
    async removeSavedServer({ name }) {
      await savedServers.remove(name);
      announceSaved();
    },
  };
}
