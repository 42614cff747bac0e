import { randomUUID } from 'node:crypto';
import { utf8 } from '../../shared/json/outline';
import { minifyJson } from '../../shared/json/reformat';
import { oneLineObject } from '../../shared/protocol/messages';
import { callsNotIn, type CallList } from '../../shared/replay/call-list';
import type { GivenValues, PlannedCall } from '../../shared/safety/probe-plan';
import { holdsSecret } from '../../shared/secrets';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { formatBytes, formatList } from '../../shared/text/format';
import { readKeptServers, updateKeptServers, type KeptServer } from './calls-file';
import { holdsName } from './saved-servers';
import { callsTarget } from './server-identity';

/** The file is read and written whole with every call. */
const MAX_ARGUMENT_BYTES = 256_000;

/** Whom calls are kept for. */
export interface CallsOwner {
  label: string;
  spec: ServerSpec;
}

/** An entry from version 1 names only a label. It goes to the saved server of that name, else to the first to ask. */
function entriesOf(servers: KeptServer[], { label, spec }: CallsOwner): KeptServer[] {
  const named = servers.filter((kept) => kept.label === label);
  const target = named.length > 0 && callsTarget(spec);
  return named.filter(({ server }) => (server === undefined ? holdsName(label, spec) : server === target));
}

function joined(entries: KeptServer[], { label }: CallsOwner): KeptServer {
  return {
    label,
    ...entries[0],
    calls: entries.flatMap(({ calls }) => calls),
    values: Object.fromEntries(entries.flatMap(({ values }) => Object.entries(values))),
    last_calls: entries.flatMap(({ last_calls }) => last_calls),
  };
}

function update(owner: CallsOwner, change: (kept: KeptServer) => Partial<KeptServer>): Promise<void> {
  const server = callsTarget(owner.spec);
  return updateKeptServers((servers) => {
    const entries = entriesOf(servers, owner);
    const kept = joined(entries, owner);
    return [...servers.filter((other) => !entries.includes(other)), { ...kept, ...change(kept), server }];
  });
}

const plannedOf = (call: KeptServer['last_calls'][number]): PlannedCall => ({
  tool: call.tool,
  argumentsJson: call.arguments,
});

function listOf({ calls, values }: KeptServer): CallList {
  return {
    calls: calls.map((call) => ({ id: randomUUID(), ...plannedOf(call), on: call.on, source: call.source })),
    values,
  };
}

export function storedCallList(owner: CallsOwner): CallList {
  return listOf(joined(entriesOf(readKeptServers(), owner), owner));
}

/** Each tool's newest call, for a server that the window has launched. */
export async function openLastCalls(owner: CallsOwner): Promise<PlannedCall[]> {
  const entries = entriesOf(readKeptServers(), owner);
  if (entries.some(({ server }) => server === undefined)) await update(owner, () => ({}));
  return joined(entries, owner).last_calls.map(plannedOf);
}

/** @throws InputError unless the arguments are a JSON object */
export function compactArguments({ tool, argumentsJson }: PlannedCall): string {
  return minifyJson(oneLineObject(argumentsJson, `The arguments of ${tool}`));
}

/** Why these arguments must stay off the disk. */
export function obstacleTo(json: string, secretValues: string[]): string | undefined {
  if (utf8(json).length > MAX_ARGUMENT_BYTES) return `are larger than ${formatBytes(MAX_ARGUMENT_BYTES)}`;
  return holdsSecret(json, secretValues) ? 'hold what looks like a secret' : undefined;
}

/** Gives a sentence for the user if they were not stored. */
export async function rememberArguments(
  call: CallsOwner & PlannedCall,
  secretValues: string[],
): Promise<string | undefined> {
  const json = compactArguments(call);
  const obstacle = obstacleTo(json, secretValues);
  await update(call, ({ last_calls }) => ({
    last_calls: [
      ...last_calls.filter(({ tool }) => tool !== call.tool),
      ...(obstacle ? [] : [{ tool: call.tool, arguments: json }]),
    ],
  }));
  return obstacle && `These arguments ${obstacle}, so they are remembered only until Weighbridge quits.`;
}

function valueAsJson([key, text]: [string, string]): string {
  return JSON.stringify({ [key.split('.').at(-1)!]: text });
}

/** The known secrets and the given ones, which may have filled an argument whose name does not give them away. */
export function secretsIn(values: GivenValues, known: string[]): string[] {
  const secret = Object.entries(values).filter((entry) => holdsSecret(valueAsJson(entry), known));
  return [...known, ...secret.map(([, text]) => text)];
}

/** The part of a list that may reach the disk, and the names of the rest. */
function storablePart(list: CallList, secretValues: string[]): CallList & { heldBack: string[] } {
  const secrets = secretsIn(list.values, secretValues);
  const given = Object.entries(list.values).filter(([, text]) => text);
  const barredValues = given.filter((entry) => obstacleTo(valueAsJson(entry), secrets));
  const barred = new Set(list.calls.filter(({ argumentsJson }) => obstacleTo(argumentsJson, secrets)));
  return {
    calls: list.calls.filter((call) => !barred.has(call)),
    values: Object.fromEntries(given.filter((entry) => !barredValues.includes(entry))),
    heldBack: [...new Set([...barredValues.map(([key]) => key), ...[...barred].map(({ tool }) => tool)])],
  };
}

/**
 * Replaces the stored list, but for the calls that were not `known` to its editor: a second launch of the
 * server may have added them. Gives a sentence for the user if a part was not stored.
 */
export async function storeCallList(
  owner: CallsOwner,
  list: CallList,
  known: CallList,
  secretValues: string[],
): Promise<string | undefined> {
  const { calls, values, heldBack } = storablePart(list, secretValues);
  await update(owner, (kept) => {
    const unknown = callsNotIn([...known.calls, ...calls], listOf(kept).calls);
    const planned = new Set(calls.filter(({ source }) => source === 'probe').map(({ tool }) => tool));
    const others = Object.entries(kept.values).filter(([key]) => !Object.hasOwn(known.values, key));
    return {
      calls: [
        ...calls,
        ...unknown.filter(({ source, tool }) => source !== 'probe' || !planned.has(tool)),
      ].map(({ tool, argumentsJson, on, source }) => ({ tool, arguments: argumentsJson, on, source })),
      values: { ...Object.fromEntries(others), ...values },
    };
  });
  if (heldBack.length === 0) return undefined;
  return `What you gave for ${formatList(heldBack)} looks like a secret or is larger than ${formatBytes(MAX_ARGUMENT_BYTES)}, so it is kept only until Weighbridge quits.`;
}
