import { groupBy } from '../collections';
import { spreadOf } from '../measure/spread';
import type { SentListing } from './definitions';
import { addResult, nothingDelivered, resultsSince, sumDelivered } from './delivered';
import type { SessionDigest } from './digest';
import { isHostTraffic, isInProject, listedSessions, type Group } from './group-sessions';
import { sumAtModel, type Basis, type ModelCall } from './model-calls';
import { WEIGH_ORIGIN, type OverviewHost, type OverviewServer, type OverviewTool } from './overview';
import { heaviestFirst } from './rank';
import { sessionsIn, type Span } from './scope';
import { evidenceOf, isGoodEvidence, unusedOf, type Evidence } from './unused';

/** A group, with what its host's rule and the user's settings make of it. */
export interface RuledGroup extends Group {
  rule: OverviewHost['rule'];
  limit: OverviewHost['result_limit'];
  /** Its newest listing. */
  sent: SentListing | null;
}

export const limitOf = ({ limit }: RuledGroup): number => limit?.bytes ?? Infinity;

/** What one host did in the period, in all projects. */
export interface HostUse {
  since: number;
  /** The one that figures are narrowed to. */
  project: string | null;
  spans: Span[];
  callsByServer: ReadonlyMap<string, ModelCall[]>;
  /** By session, the server that its calls count under at the model. */
  countedUnder: ReadonlyMap<string, string>;
  /** Transcripts are still being read. */
  isPartial: boolean;
  /** They may hold calls that are not counted. */
  isIncomplete: boolean;
}

/** `calls` are its own, of the period and the project. */
export function buildServerRow(group: RuledGroup, calls: ModelCall[], use: HostUse): OverviewServer {
  const { entry, sessions, sent } = group;
  const listed = listedSessions(group);
  const listing = listed[0]?.listing;
  const recent = sessionsIn(group, use.project).filter(({ endedAt, live }) => live || endedAt >= use.since);
  const watched = Boolean(entry?.watched) || recent.some(isHostTraffic);
  const isObserved = use.spans.length > 0 && !use.isPartial;
  const covered = isObserved ? 'transcript' : watched && group.rule ? 'rule' : null;
  const tools = buildTools(group, calls, covered, use);
  const atModel = sumAtModel(calls, limitOf(group), covered);
  const other = recent
    .map(({ id }) => use.countedUnder.get(id))
    .find((name) => name && name !== group.server);
  const { evidence, unused } = judgeUse(group, tools, use);
  return {
    server: group.server,
    entry: entry && {
      id: entry.id,
      project: entry.project,
      transport: entry.transport,
      watched: entry.watched,
      disabled: entry.disabled,
      held: entry.held,
      managed: entry.managed,
    },
    declared_bytes: listing?.bytes ?? null,
    tool_count: listing?.tools.length ?? 0,
    ...sumDelivered(tools),
    ...atModel,
    sampled: atModel.sampled || Boolean(sent?.sampled),
    definitions: sent?.total ?? null,
    watched,
    reason: other
      ? `Its host calls it ${other}, and what the model got counts there.`
      : reasonOf(group, listing),
    failed: !entry?.disabled && Boolean(sessions[0]?.failure),
    sessions: recent.length,
    session: sessions[0]?.id ?? null,
    definitions_changed: changeIn(listed),
    evidence,
    unused: use.isPartial || other ? null : unused,
    tools,
  };
}

/** A switch holds wherever its entry is loaded, so the project that is looked at does not narrow this. */
function judgeUse(
  group: RuledGroup,
  tools: OverviewTool[],
  { spans, callsByServer, since, isIncomplete }: HostUse,
): Pick<OverviewServer, 'evidence' | 'unused'> {
  const { host, server, entry, sessions } = group;
  const isLoaded = ({ project }: { project: string | null }): boolean =>
    isInProject(project, entry?.project ?? null);
  // Hosts start a server once for each conversation, so its sessions stand in for missing transcripts.
  const loaded =
    spans.length > 0
      ? spans.filter(isLoaded)
      : sessions.filter(isHostTraffic).map(({ startedAt, endedAt }) => ({ from: startedAt, to: endedAt }));
  const evidence: Evidence = { ...evidenceOf(loaded, since), ...(isIncomplete && { incomplete: true }) };
  const calls = (callsByServer.get(server) ?? []).filter(isLoaded);
  const called = new Set(calls.map(({ tool }) => tool));
  const uses = [
    ...tools,
    ...Array.from(called, (tool) => ({ tool, declared_bytes: null, definitions: null, model: { calls: 1 } })),
  ];
  const declared_bytes = listedSessions(group)[0]?.listing!.bytes ?? null;
  const unused = unusedOf(host, { server, declared_bytes, tools: uses }, evidence);
  // The server may have been added just before its first call, and earlier conversations then prove nothing.
  const firstCall = calls.reduce((first, { at }) => Math.min(first, at), Infinity);
  if (unused && calls.length > 0) unused.suggested &&= isGoodEvidence(evidenceOf(loaded, firstCall));
  return { evidence, unused };
}

function buildTools(
  group: RuledGroup,
  calls: ModelCall[],
  covered: Basis,
  { since, project }: HostUse,
): OverviewTool[] {
  const limit = limitOf(group);
  const declared = new Map(listedSessions(group)[0]?.listing!.tools);
  const sent = new Map(group.sent?.tools);
  const callsByTool = groupBy(calls, ({ tool }) => tool);
  const results = groupBy(
    sessionsIn(group, project).flatMap((session) => resultsSince(session, since)),
    ({ tool }) => tool,
  );
  const tools = new Set([...declared.keys(), ...callsByTool.keys(), ...results.keys()]);
  return Array.from(tools, (tool): OverviewTool => {
    const all = (results.get(tool) ?? []).map(({ bytes }) => bytes);
    const total = nothingDelivered();
    for (const bytes of all) addResult(total, bytes, limit);
    return {
      tool,
      declared_bytes: declared.get(tool) ?? null,
      ...total,
      delivered: spreadOf(all),
      ...sumAtModel(callsByTool.get(tool) ?? [], limit, covered),
      definitions: sent.get(tool) ?? null,
    };
  }).sort(heaviestFirst);
}

function reasonOf({ entry, sessions }: Group, listing: SessionDigest['listing'] | undefined): string | null {
  if (entry?.disabled) return entry.held;
  const [newest] = sessions;
  if (newest?.failure) return [newest.failure.split('\n')[0], newest.hint].filter(Boolean).join(' ');
  if (entry?.held) return entry.held;
  if (listing) return listing.hash === null ? 'Its listing was seen only in part.' : null;
  if (entry?.problem) return entry.problem;
  if (!entry && !newest) return 'It is in no config that was found, so its tools are unknown.';
  if (newest?.live) return 'Its tools have not been listed yet.';
  return newest && newest.origin !== WEIGH_ORIGIN ? 'No listing was observed.' : 'Not weighed yet.';
}

/** Servers offer different tools to different clients, so only one client's listings are compared. */
function changeIn(listed: SessionDigest[]): OverviewServer['definitions_changed'] {
  const [newest, ...older] = listed.filter(({ listing }) => listing!.hash !== null);
  const before = older.find(({ client }) => client === newest!.client);
  return before && before.listing!.hash !== newest!.listing!.hash ? { a: before.id, b: newest!.id } : null;
}
