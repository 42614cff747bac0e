import { groupBy } from '../collections';
import type { Conversation } from '../history/conversation';
import { HOSTS } from '../hosts/hosts';
import { isHostTraffic, type Group } from './group-sessions';
import { joinCalls, type Recorded } from './join-calls';
import { recordedModelCalls, type ModelCall } from './model-calls';
import { observedCalls } from './observed-calls';

/** Turns the hash of a recorded call's arguments into the key that transcripts are kept with. */
type KeyOf = (hash: string, masked: boolean) => string | null;

/** Calls pair with those near them in time, so a session that ended this long before a period bears on none in it. */
const MARGIN_MS = 86_400_000;

/**
 * Every call that a host made, once, from its transcripts and our recordings, and the rows that they belong to.
 * What the model got of a call that was only recorded is still to be predicted. Those before `since` may be left out.
 */
export function allCalls(
  groups: Group[],
  conversations: Conversation[],
  keyOf: KeyOf,
  since = -Infinity,
): { groups: Group[]; calls: ModelCall[] } {
  const groupsByHost = groupBy(groups, ({ host }) => host);
  const byHost = groupBy(conversations, ({ host }) => host);
  const seen = new Map(
    HOSTS.map((host) => [
      host.name,
      observedCalls(host, groupsByHost.get(host.name) ?? [], byHost.get(host.id) ?? []),
    ]),
  );
  const calls = [...new Set([...groupsByHost.keys(), ...seen.keys()])].flatMap((host) => {
    const observed = seen.get(host)?.calls ?? [];
    const hasKeys = observed.some(({ argumentsKey }) => argumentsKey !== null);
    const own = groupsByHost.get(host) ?? [];
    return joinCalls(
      observed,
      own.flatMap((group) => recordedIn(group, hasKeys ? keyOf : () => null, since - MARGIN_MS)),
    );
  });
  return { groups: [...groups, ...[...seen.values()].flatMap(({ added }) => added)], calls };
}

function recordedIn(group: Group, keyOf: KeyOf, since: number): Recorded[] {
  const sessions = group.sessions.filter((digest) => digest.endedAt >= since && isHostTraffic(digest));
  return sessions.flatMap((digest) => {
    const life = { from: digest.startedAt, to: digest.endedAt };
    return recordedModelCalls(group, digest).map((call, index) => {
      const { callId, hash, masked } = digest.replies[index]!;
      return { call, id: callId, argumentsKey: hash === '' ? null : keyOf(hash, masked), life };
    });
  });
}
