import { messageOf } from '../../shared/errors';
import type { keptCallProcedures } from '../../shared/ipc/kept-call-procedures';
import type { Handlers } from '../../shared/ipc/procedure';
import type { CallList, ProbeDraft } from '../../shared/replay/call-list';
import { distinctCalls } from '../../shared/replay/plan-replay';
import { Suggestions } from '../../shared/replay/suggestions';
import type { PlannedCall } from '../../shared/safety/probe-plan';
import type { Connection } from '../client/connection';
import { addCompletions } from '../probe/completed-values';
import { planCalls } from '../probe/probe-server';
import { compactArguments, openLastCalls, rememberArguments, type CallsOwner } from '../settings/kept-calls';
import type { Services } from './services';

export function knownSecrets({ connections }: Services): string[] {
  return connections.list().flatMap(({ id }) => connections.get(id).secretValues);
}

async function draftOf(server: Connection, edited: Partial<CallList>): Promise<ProbeDraft> {
  const tools = await server.listedTools();
  const { calls = server.calls.list.calls, values = server.calls.list.values } = edited;
  for (const call of calls) compactArguments(call);
  return planCalls(tools, { calls, values });
}

export function keptCallHandlers(services: Services): Handlers<typeof keptCallProcedures> {
  const { connections, library, window } = services;

  async function store(server: Connection): Promise<void> {
    const message = await server.calls.store(knownSecrets(services));
    if (message) window.emit('argumentsNotKept', { message });
    window.emit('keptCallsChanged', null);
  }

  function change(connection: string, edit: (server: Connection) => void): Promise<void> {
    const server = connections.get(connection);
    edit(server);
    return store(server);
  }

  return {
    planProbe: ({ connection, ...edited }) => draftOf(connections.get(connection), edited),
    saveCallList: ({ connection, ...list }) => change(connection, (server) => server.replaceCalls(list)),
    runProbe({ connection, calls, values }) {
      const server = connections.get(connection);
      const prepare = async (): Promise<void> => {
        await server.listedTools();
        server.replaceCalls(
          calls ? { calls, values: values ?? server.calls.list.values } : await draftOf(server, { values }),
        );
        // The calls are made whether or not they can be stored.
        await store(server).catch((error: unknown) =>
          window.emit('argumentsNotKept', { message: `The list was not saved. ${messageOf(error)}` }),
        );
      };
      return server.probe(prepare());
    },
    async suggestValues({ connection, names }) {
      const server = connections.get(connection);
      const found = new Suggestions(names, knownSecrets(services));
      const last = await openLastCalls(server.launch).catch(() => []);
      // A probe's own calls would only offer its guesses back.
      const written = server.calls.list.calls.filter(({ source }) => source !== 'probe');
      for (const { tool, argumentsJson } of [...last, ...written].reverse())
        found.search(argumentsJson, 'call', tool);
      const { session } = server.view()!;
      const { inResults, capabilities } = await library.ask('valueSources', { session, names });
      await addCompletions(server, capabilities, found);
      for (const [name, each] of Object.entries(inResults)) for (const one of each) found.add(name, one);
      return found.byName();
    },
    async getKeptCalls({ connection }) {
      const server = connections.get(connection);
      const last = await openLastCalls(server.launch);
      const saved = distinctCalls(server.calls.list.calls.filter(({ source }) => source === 'saved'));
      return Array.from(new Set([...last, ...saved].map(({ tool }) => tool)), (tool) => ({
        tool,
        last_arguments: last.find((call) => call.tool === tool)?.argumentsJson ?? null,
        saved_arguments: saved.filter((call) => call.tool === tool).map((call) => call.argumentsJson),
      }));
    },
    saveCall: ({ connection, ...call }) =>
      change(connection, ({ calls }) => calls.markSaved(call, knownSecrets(services))),
  };
}

/** Never rejects: the call is made whether or not its arguments can be stored. */
export async function keepArguments(services: Services, call: CallsOwner & PlannedCall): Promise<void> {
  const message = await rememberArguments(call, knownSecrets(services)).catch(
    (error: unknown) => `The arguments were not remembered. ${messageOf(error)}`,
  );
  if (message) services.window.emit('argumentsNotKept', { message });
}
