import { setTimeout as sleep } from 'node:timers/promises';
import { FailureError } from '../../shared/errors';
import { LAST_LEGACY_REVISION, MODERN_REVISION, type Revision } from '../../shared/protocol/revisions';
import { isObject } from '../../shared/protocol/tool';
import { clip } from '../../shared/text/format';
import { CLIENT_INFO, type Answer, type Channel } from './channel';
import { inSeconds, type Deadline } from './deadline';
import { describeError, fieldJson, parseBody, stringIn, type Incoming } from '../../shared/protocol/messages';

const DISCOVER_PATIENCE_MS = 3000;
const UNSUPPORTED_VERSION = -32022;
const OTHER_MODERN_ERRORS: unknown[] = [-32020, -32021];

/** Opens the modern era if the server has it, else the legacy one. */
export async function openEitherEra(channel: Channel, deadline: Deadline): Promise<void> {
  async function patience(): Promise<undefined> {
    do await sleep(Math.min(DISCOVER_PATIENCE_MS, deadline.ms / 3), undefined, { ref: false });
    while (channel.wire.isWaiting?.());
  }
  channel.modernVersion = MODERN_REVISION;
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

/** Tries no other. Resolves with a warning if the server answered with another, as a legacy server may. */
export async function openRevision(
  channel: Channel,
  revision: Revision,
  deadline: Deadline,
): Promise<string | undefined> {
  const isModern = revision === MODERN_REVISION;
  const method = isModern ? 'server/discover' : 'initialize';
  if (isModern) channel.modernVersion = revision;
  const answer = await (isModern
    ? channel.request(method, {}, deadline.signal)
    : askInitialize(channel, revision, deadline));
  if (typeof answer === 'string') {
    throw new FailureError(
      `${silence(channel, method, answer, deadline)} It was asked for protocol revision ${revision}.`,
    );
  }
  const offered = versionsOffered(answer);
  if (answer.isError || (isModern && !offered.includes(revision))) {
    const why = answer.isError ? describeError(answer).replace(/\.$/, '') : `${method} does not list it`;
    const others = offered.length > 0 ? ` It offers ${clip(offered.join(', '), 200)}.` : '';
    throw new FailureError(`The server refused protocol revision ${revision}: ${why}.${others}`);
  }
  if (isModern) return undefined;
  finishLegacy(channel, answer, deadline);
  const answered = channel.legacyVersion;
  if (answered === revision) return undefined;
  // We go on, but with nothing newer than what was chosen.
  if (answered === undefined || answered > revision) channel.legacyVersion = revision;
  return `The server was asked for protocol revision ${revision}, and answered with ${clip(answered ?? 'none', 40)}.`;
}

/** The reply to a request that the session cannot do without. */
export function expectReply(channel: Channel, method: string, answer: Answer, deadline: Deadline): Incoming {
  if (typeof answer === 'string') throw new FailureError(silence(channel, method, answer, deadline));
  return answer;
}

function silence(channel: Channel, method: string, why: 'ended' | 'aborted', deadline: Deadline): string {
  return why === 'ended'
    ? channel.end!.reason
    : `The server did not answer ${method} within ${inSeconds(deadline.ms)}.`;
}

function askInitialize(channel: Channel, version: string, deadline: Deadline): Promise<Answer> {
  return channel.request(
    'initialize',
    {
      protocolVersion: JSON.stringify(version),
      capabilities: channel.responder.capabilitiesJson('legacy'),
      clientInfo: JSON.stringify(CLIENT_INFO),
    },
    deadline.signal,
  );
}

async function initialize(channel: Channel, deadline: Deadline): Promise<Answer> {
  const answer = await askInitialize(channel, LAST_LEGACY_REVISION, deadline);
  if (typeof answer === 'string' || !answer.isError) return answer;
  const older = versionsOffered(answer).findLast((version) => version < LAST_LEGACY_REVISION);
  return older ? askInitialize(channel, older, deadline) : answer;
}

function finishLegacy(channel: Channel, answer: Answer, deadline: Deadline): void {
  const reply = expectReply(channel, 'initialize', answer, deadline);
  if (reply.isError) throw new FailureError(`The server refused initialize: ${describeError(reply)}.`);
  channel.legacyVersion = stringIn(fieldJson(reply, 'protocolVersion'));
  channel.notify('notifications/initialized');
}

function modernVersionIn(answer: Answer): string | undefined {
  if (typeof answer === 'string') return undefined;
  if (answer.isError) {
    const { code } = parseBody(answer);
    if (OTHER_MODERN_ERRORS.includes(code)) return MODERN_REVISION;
    if (code !== UNSUPPORTED_VERSION) return undefined;
  }
  // Versions are dates, so the first from ours on is the nearest to what we speak.
  return versionsOffered(answer).find((version) => version >= MODERN_REVISION);
}

/** Oldest first. */
function versionsOffered(reply: Incoming): string[] {
  const { supportedVersions, data } = parseBody(reply);
  const offered: unknown = isObject(data) ? data.supported : supportedVersions;
  return Array.isArray(offered) ? offered.filter((version) => typeof version === 'string').sort() : [];
}
