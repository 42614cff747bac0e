import { groupBy, groupsOf } from '../../shared/collections';
import { foldContext, type Context } from '../../shared/conversations/fold-context';
import { InputError, messageOf } from '../../shared/errors';
import type { Conversation } from '../../shared/history/conversation';
import { describeNotUnderstood, mayHideCalls } from '../../shared/history/not-understood';
import { HOSTS, type Host, type HostId } from '../../shared/hosts/hosts';
import { lowestLimit } from '../../shared/hosts/limits';
import { allCalls } from '../../shared/overview/all-calls';
import { buildOverview } from '../../shared/overview/build-overview';
import {
  groupSessions,
  isHostTraffic,
  listedSessions,
  type Group,
  type OverviewConfig,
} from '../../shared/overview/group-sessions';
import { withOwnNames } from '../../shared/overview/observed-calls';
import type { Overview } from '../../shared/overview/overview';
import type { OverviewSources, Span } from '../../shared/overview/scope';
import type { RuledGroup } from '../../shared/overview/server-row';
import { currentConfigs } from '../hosts/find-servers';
import { ruleSettingsOf } from '../hosts/rule-settings';
import { SessionDigests } from '../sessions/session-digests';
import { argumentsKeyOf } from '../transcripts/arguments-key';
import { transcripts } from '../transcripts/transcripts';
import { Predictions, type Wanted } from './predictions';

export interface OverviewRequest {
  configs: OverviewConfig[];
  /** Null for all time. */
  sinceMs: number | null;
  /** By name. Null for all. */
  hosts: string[] | null;
  /** A full path. */
  project?: string | null;
}

type SettingsOf = (host: Host, server: string, project?: string | null) => Wanted['settings'];

const NAMES = new Map(HOSTS.map(({ id, name }) => [id, name]));

const hostOf = ({ host }: { host: string }): Host | undefined => HOSTS.find(({ name }) => name === host);

/** Joins hosts' transcripts with recordings, and applies each host's rule to the rest. */
export class OverviewBuilder {
  private readonly predictions: Predictions;
  private last: Promise<unknown> = Promise.resolve();
  /** Why there are no figures from transcripts. */
  private historyFailure?: string;

  constructor(private readonly digests: SessionDigests) {
    this.predictions = new Predictions(digests.read);
  }

  /** Recordings need no history, so one that is damaged becomes a warning. */
  async awaitHistory(reading: Promise<unknown>): Promise<void> {
    try {
      await reading;
      this.historyFailure = undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.historyFailure = `Figures at the model lack the transcripts, and rest on recordings alone: ${error.message}`;
    }
  }

  /** With the transcripts as far as they have been read. One at a time, so that none repeats another's work. */
  gather(request: OverviewRequest): Promise<OverviewSources> {
    const sources = this.last.then(() => this.gatherNow(request));
    this.last = sources.catch(() => undefined);
    return sources;
  }

  private async gatherNow({ configs, sinceMs, hosts, project }: OverviewRequest): Promise<OverviewSources> {
    const { digests, disk, warnings } = await this.digests.all();
    const { historyFailure } = this;
    const { notUnderstood, progress, ...history } = transcripts.history();
    // What was loaded before the damaged file would pass for the whole.
    const conversations = historyFailure ? [] : history.conversations;
    const now = Date.now();
    // No recording is older than 1970, and a date far before it cannot be written.
    const since = sinceMs === null ? null : Math.max(0, now - sinceMs);
    const isChosen = ({ host }: { host: string }): boolean => hosts?.includes(host) ?? true;
    const isOfChosen = ({ host }: { host: HostId }): boolean => isChosen({ host: NAMES.get(host)! });
    const all = groupSessions(configs, digests);
    const { groups, calls } = allCalls(
      all.filter(isChosen),
      conversations.filter(isOfChosen),
      argumentsKeyOf,
      since ?? -Infinity,
    );
    const unobserved = calls.filter(({ basis, at }) => basis === 'rule' && at >= (since ?? -Infinity));
    const unpredicted = new Set(unobserved.map(({ wire }) => wire!.session));
    const settingsOf = settingsReader();
    const predicted = await this.predictions.of(
      groups.flatMap((group) => wantedOf(group, unpredicted, settingsOf)),
      new Set(digests.map(({ id }) => id)),
      (id, error) => warnings.push(`What the model got of session ${id} is unknown: ${messageOf(error)}`),
    );
    for (const [session, own] of groupBy(unobserved, ({ wire }) => wire!.session)) {
      const given = new Map(hostOf(own[0]!) && predicted.get(session)?.given);
      for (const call of own) call.given = given.get(call.wire!.row) ?? null;
    }
    const ruled = (group: Group): RuledGroup => {
      const host = hostOf(group);
      if (!host) return { ...group, rule: null, limit: null, sent: null };
      const { rule } = host;
      const [listed] = listedSessions(group);
      return {
        ...group,
        rule: rule ? { basis: rule.basis, version: rule.version, date: rule.date } : null,
        limit:
          lowestLimit(host, {
            server: group.server,
            tool: '',
            settings: settingsOf(host, group.server, group.entry?.project),
          }) ?? null,
        sent: (listed && predicted.get(listed.id)?.listing?.sent) ?? null,
      };
    };
    const spans = spansOf(conversations);
    const ofOthers = new Set(notUnderstood.filter((item) => !isOfChosen(item)).map(describeNotUnderstood));
    return {
      groups: groups.map(ruled),
      calls,
      spans: spans.filter(isChosen),
      history: {
        reading: progress.state !== 'off',
        conversations: spans.length,
        partial: progress.state === 'reading' ? { done: progress.filesRead, total: progress.files } : null,
      },
      hostNames: [...new Set([...all, ...spans].map(({ host }) => host))],
      incomplete: HOSTS.filter(
        ({ id }) => historyFailure || notUnderstood.some((item) => item.host === id && mayHideCalls(item)),
      ).map(({ name }) => name),
      disk,
      warnings: [
        ...configs.flatMap(({ error }) => error ?? []),
        ...warnings,
        ...(historyFailure
          ? [historyFailure]
          : transcripts.warnings().filter((warning) => !ofOthers.has(warning))),
      ],
      since,
      project: project ?? null,
      now,
    };
  }
}

/** For the terminal, which waits until every transcript has been read. */
export async function completeSources(request: OverviewRequest): Promise<OverviewSources> {
  const builder = new OverviewBuilder(new SessionDigests());
  await builder.awaitHistory(transcripts.refresh());
  return builder.gather(request);
}

export async function completeOverview(request: OverviewRequest): Promise<Overview> {
  return buildOverview(await completeSources(request));
}

/** What filled one conversation, under the names that an overview gives its servers and tools. */
export async function contextOf(
  conversation: Conversation,
  all: Conversation[],
  sessions: SessionDigests,
): Promise<Context> {
  const host = HOSTS.find(({ id }) => id === conversation.host)!;
  // Whoever lists the configs reports a damaged one.
  const configs = currentConfigs({}, () => undefined);
  const groups = groupSessions(configs, (await sessions.all()).digests).filter(
    (group) => group.host === host.name,
  );
  return foldContext(withOwnNames(host, groups, conversation), all);
}

/** A conversation lasts as long as its last subagent. */
function spansOf(conversations: Conversation[]): Span[] {
  return groupsOf(conversations, ({ host, id, parent }) => `${host} ${parent ?? id}`).map((family) => {
    const { host, project, startedAt } = family.find(({ parent }) => parent === null) ?? family[0]!;
    const to = family.reduce((last, { endedAt }) => Math.max(last, endedAt), startedAt);
    return { host: NAMES.get(host)!, project, from: startedAt, to };
  });
}

/** The sessions that hold replies which no transcript has, or a group's newest listing. */
function wantedOf(group: Group, unpredicted: Set<string>, settingsOf: SettingsOf): Wanted[] {
  const host = hostOf(group);
  if (!host) return [];
  const { server, entry } = group;
  const [listed] = listedSessions(group);
  return group.sessions.flatMap((digest) => {
    const inHost = isHostTraffic(digest);
    const replies = Boolean(host.rule) && unpredicted.has(digest.id);
    const listing = digest === listed;
    if (!replies && !listing) return [];
    const settings = settingsOf(host, server, entry?.project ?? (inHost ? digest.cwd : null));
    return { digest, host, server, settings, replies, listing };
  });
}

/** Reads the user's configs once for each server and project, however many sessions they have. */
function settingsReader(): SettingsOf {
  const read = new Map<string, Wanted['settings']>();
  return (host, server, project) => {
    const key = JSON.stringify([host.id, server, project]);
    if (!read.has(key)) read.set(key, ruleSettingsOf(host, server, project));
    return read.get(key)!;
  };
}
