import { setTimeout as sleep } from 'node:timers/promises';
import { FailureError } from '../../shared/errors';
import { isObject } from '../../shared/protocol/tool';
import { CLIENT_INFO, type Answer, type Channel } from './channel';
import { inSeconds, type Deadline } from './deadline';
import { describeError, parseBody, type Incoming } from '../../shared/protocol/messages';

const MODERN_VERSION = '2026-07-28';
const LEGACY_VERSION = '2025-11-25';
const DISCOVER_PATIENCE_MS = 3000;
const UNSUPPORTED_VERSION = -32022;
const OTHER_MODERN_ERRORS: unknown[] = [-32020, -32021];

/** Opens the modern era if the server has it, else the legacy one. */
export async function openEitherEra(channel: Channel, deadline: Deadline): Promise<void> {
  async function patience(): Promise<undefined> {
    do await sleep(Math.min(DISCOVER_PATIENCE_MS, deadline.ms / 3), undefined, { ref: false });
    while (channel.wire.isWaiting?.());
  }
  channel.modernVersion = MODERN_VERSION;
  const discovery = channel.request('server/discover', {}, deadline.signal).then(modernVersionIn);
  channel.modernVersion = await Promise.race([discovery, patience()]);
  if (channel.modernVersion) return;

  // The server is legacy, or slow to start. The first success stands.
  const initialization = initialize(channel, deadline);
  const lateDiscovery = discovery.then((version) => (version ? undefined : initialization));
  const first = await Promise.race([lateDiscovery, initialization]);
  if (typeof first === 'object' && !first.isError) return finishLegacy(channel, first, deadline);
  channel.modernVersion = await Promise.race([discovery, patience()]);
  if (!channel.modernVersion) return finishLegacy(channel, await initialization, deadline);
  // A server of both eras accepts both, and may then wait for the end of the legacy handshake.
  void initialization.then((answer) => {
    if (typeof answer === 'object' && !answer.isError) channel.notify('notifications/initialized');
  });
}

export async function openLegacy(channel: Channel, deadline: Deadline): Promise<void> {
  finishLegacy(channel, await initialize(channel, deadline), deadline);
}

/** The reply to a request that the session cannot do without. */
export function expectReply(channel: Channel, method: string, answer: Answer, deadline: Deadline): Incoming {
  if (answer === 'ended') throw new FailureError(channel.end?.reason);
  if (answer === 'aborted') {
    throw new FailureError(`The server did not answer ${method} within ${inSeconds(deadline.ms)}.`);
  }
  return answer;
}

async function initialize(channel: Channel, deadline: Deadline): Promise<Answer> {
  const ask = (version: string): Promise<Answer> =>
    channel.request(
      'initialize',
      {
        protocolVersion: JSON.stringify(version),
        capabilities: channel.responder.capabilitiesJson('legacy'),
        clientInfo: JSON.stringify(CLIENT_INFO),
      },
      deadline.signal,
    );
  const answer = await ask(LEGACY_VERSION);
  if (typeof answer === 'string' || !answer.isError) return answer;
  const older = versionsOffered(answer).findLast((version) => version < LEGACY_VERSION);
  return older ? ask(older) : answer;
}

function finishLegacy(channel: Channel, answer: Answer, deadline: Deadline): void {
  const reply = expectReply(channel, 'initialize', answer, deadline);
  if (reply.isError) throw new FailureError(`The server refused initialize: ${describeError(reply)}.`);
  channel.notify('notifications/initialized');
}

function modernVersionIn(answer: Answer): string | undefined {
  if (typeof answer === 'string') return undefined;
  if (answer.isError) {
    const { code } = parseBody(answer);
    if (OTHER_MODERN_ERRORS.includes(code)) return MODERN_VERSION;
    if (code !== UNSUPPORTED_VERSION) return undefined;
  }
  // Versions are dates, so the first from ours on is the nearest to what we speak.
  return versionsOffered(answer).find((version) => version >= MODERN_VERSION);
}

/** Oldest first. */
function versionsOffered(reply: Incoming): string[] {
  const { supportedVersions, data } = parseBody(reply);
  const offered: unknown = isObject(data) ? data.supported : supportedVersions;
  return Array.isArray(offered) ? offered.filter((version) => typeof version === 'string').sort() : [];
}
