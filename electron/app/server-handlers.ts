import { messageOf } from '../../shared/errors';
import type { offerProcedures } from '../../shared/ipc/offer-procedures';
import type { Handlers } from '../../shared/ipc/procedure';
import type { proxyProcedures, serverProcedures } from '../../shared/ipc/server-procedures';
import { FETCH_METHODS } from '../../shared/offers/offers';
import type { ConnectionView } from '../../shared/servers/connection-view';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { listOffers } from '../client/listings';
import { savedLabel } from '../settings/saved-servers';
import { expandHome } from '../settings/servers-file';
import { keepArguments, knownSecrets } from './kept-call-handlers';
import type { Services } from './services';

interface Launch {
  spec: ServerSpec;
  label?: string;
  save: boolean;
  replaces?: string;
  edits?: string;
}

export function serverHandlers(services: Services): Handlers<typeof serverProcedures> {
  const { window, connections, savedServers } = services;
  const announceSaved = async (): Promise<void> =>
    window.emit('savedServersChanged', await savedServers.list());

  /** A damaged file must not stop a launch. Saving to it will say what is wrong. */
  async function placeFor({
    spec,
    label,
    save,
    replaces,
  }: Launch): Promise<{ name?: string; label?: string }> {
    if (label && !save) return { label };
    try {
      return await savedServers.placeFor(spec, label, replaces);
    } catch {
      return { label };
    }
  }

  async function launch(request: Launch): Promise<ConnectionView> {
    const { spec, save, edits } = request;
    savedServers.assertSecretsEntered(spec);
    const { name, label } = await placeFor(request);
    const view = await connections.launch(expandHome(spec), { label, saved: save ? name : undefined, edits });
    try {
      if (save) {
        await savedServers.save(name ?? view.label, spec, label ?? view.label);
        await announceSaved();
      }
      // Calls are stored by command, so the new one has none yet.
      if (edits) await connections.get(edits).calls.store(knownSecrets(services));
    } catch (error) {
      window.ask('showError', { message: `The server was launched but not saved. ${messageOf(error)}` });
    }
    return view;
  }

  /** One at a time, so that two cannot choose the same free name. */
  let lastLaunch: Promise<unknown> = Promise.resolve();

  return {
    launchServer(request) {
      const launched = lastLaunch.then(() => launch(request));
      lastLaunch = launched.catch(() => undefined);
      return launched;
    },
    launchSavedServer: async ({ name }) =>
      connections.launch(expandHome(await savedServers.forLaunching(name)), {
        label: savedLabel(name),
        saved: name,
      }),
    stopServer: ({ connection }) => connections.get(connection).stop(),
    listConnections: () => connections.list(),
    async callTool({ connection, tool, argumentsJson }) {
      const server = connections.get(connection);
      await Promise.all([
        server.callTool(tool, argumentsJson),
        keepArguments(services, { ...server.launch, tool, argumentsJson }),
      ]);
    },
    cancelCall: ({ connection, id }) => connections.get(connection).cancelCall(id),
    cancelBatch: ({ connection }) => connections.get(connection).cancelBatch(),
    listSavedServers: () => savedServers.list(),
    getSavedServer: ({ name }) => savedServers.forEditing(name),
    async removeSavedServer({ name }) {
      await savedServers.remove(name);
      await announceSaved();
    },
  };
}

export function proxyHandlers({ proxies }: Services): Handlers<typeof proxyProcedures> {
  return {
    startProxy: (options) => proxies.start(options),
    stopProxy: ({ session }) => proxies.stop(session),
    listProxies: () => proxies.list(),
  };
}

export function offerHandlers({ connections }: Services): Handlers<typeof offerProcedures> {
  async function send(connection: string, method: string, params: object): Promise<void> {
    await connections.get(connection).request(method, JSON.stringify(params));
  }
  return {
    listOffers: ({ connection, group }) => listOffers(connections.get(connection), group),
    readResource: ({ connection, uri }) => send(connection, FETCH_METHODS.resources, { uri }),
    getPrompt: ({ connection, name, values }) =>
      send(connection, FETCH_METHODS.prompts, { name, arguments: values }),
  };
}
