import { countOf, formatBytes, formatCount } from '../text/format';
import { OWN_HOST, type Overview, type OverviewServer } from './overview';
import { heaviestFirst, knownTokens, standInBytes, wireBytes } from './rank';
import { describeEvidence } from './unused';
import { shortTokens } from '../tokens/estimate';

interface Row {
  host: string;
  server: OverviewServer;
}

/** One sentence on the server that weighs most at the model, or on the wire where that is unknown. */
export function overviewVerdict({ hosts, host_names, history, project }: Overview): string {
  const rows = hosts.flatMap(({ host, servers }) => servers.map((server) => ({ host, server })));
  const called = rows.filter(({ server }) => server.model.calls > 0);
  if (called.some(({ server }) => server.model.basis === 'transcript' || server.model.basis === 'mixed'))
    return `${history.partial ? 'So far, ' : ''}${observedVerdict(called)}`;
  if (history.partial) return "Reading your hosts' transcripts: no MCP call so far.";
  const conversations = hosts.reduce((sum, { evidence }) => sum + evidence.conversations, 0);
  if (conversations > 0 && called.length === 0)
    return rows.some(({ server }) => server.evidence.incomplete)
      ? `No MCP call was found in ${countOf(conversations, 'conversation')}, but parts of them were not understood.`
      : `No MCP tool was called in ${countOf(conversations, 'conversation')}.`;
  if (project !== null && called.length === 0)
    return 'No conversation or call of this project is known in this period.';
  return recordedVerdict(rows, host_names);
}

/** The host is named only where there is more than one. */
function observedVerdict(rows: Row[]): string {
  const tokensOf = ({ server }: Row): number => server.model.tokens ?? 0;
  const top = rows.reduce((most, row) => (tokensOf(row) > tokensOf(most) ? row : most));
  const { server, model, unknown } = top.server;
  const name = rows.every(({ host }) => host === top.host) ? server : `${server} in ${top.host}`;
  const basis = { transcript: '', rule: ' (predicted)', mixed: ' (partly predicted)' }[model.basis ?? 'rule'];
  const tokens = `${shortTokens(tokensOf(top))} tokens${unknown.calls > 0 ? ' or more' : ''}${basis}`;
  const total = rows.reduce((sum, row) => sum + tokensOf(row), 0);
  const known = rows.some((row) => row.server.unknown.calls > 0) ? 'known ' : '';
  const share = total > 0 ? `, ${Math.floor((100 * tokensOf(top)) / total)}% of all ${known}MCP results` : '';
  return `${name} gave your models ${tokens}${share}.`;
}

/** A sentence on the tools that a host never called, with what that rests on. Null if none is known. */
export function unusedVerdict({ hosts }: Pick<Overview, 'hosts'>): string | null {
  const judged = hosts.flatMap(({ servers }) =>
    servers.filter(({ unused, entry }) => unused && !entry?.disabled),
  );
  const count = judged.reduce((sum, { unused }) => sum + unused!.tools.length, 0);
  if (count === 0) return null;
  const listed = judged.reduce((sum, { unused }) => sum + unused!.of, 0);
  const bases = judged.map(({ evidence }) => evidence).sort((a, b) => a.conversations - b.conversations);
  const [least, most] = [describeEvidence(bases[0]!), describeEvidence(bases.at(-1)!)];
  const basis = least === most ? least : `${least} or more`;
  return `${formatCount(count)} of ${countOf(listed, 'tool')} ${count === 1 ? 'was' : 'were'} never called in ${basis}.`;
}

function recordedVerdict(rows: Row[], host_names: string[]): string {
  if (rows.length === 0 && host_names.length > 0)
    return 'No server is in the config of the host asked for, or recorded in this period.';
  if (rows.length === 0) return "No server was found in a host's config, and none has been recorded.";
  const weighed = rows.filter(
    ({ server }) => wireBytes(server) + server.model.calls > 0 && !server.entry?.disabled,
  );
  // What our own client fetched reached no model, so it is ranked only when there is nothing else.
  const inHosts = weighed.filter(({ host }) => host !== OWN_HOST);
  const measured = inHosts.length > 0 ? inHosts : weighed;
  const [heaviest] = measured.sort((a, b) => heaviestFirst(a.server, b.server));
  if (!heaviest) return `${countOf(rows.length, 'server')} found, and none measured yet.`;
  const { host, server } = heaviest;
  const name = `${server.server} in ${host}`;
  const all = measured.map((row) => row.server);
  // Where the wire stands in for a figure at the model, the order is a guess.
  const isSure = host === OWN_HOST || all.every((row) => standInBytes(row) === 0);
  const rank =
    all.length === 1
      ? 'is the only server measured'
      : `${isSure ? 'is' : 'looks'} the heaviest of ${all.length}`;
  if (isUnknown(server))
    return `${name} ${rank}: ${onTheWire(server)} on the wire${host === OWN_HOST ? '' : ', and unknown at the model'}.`;
  const tokens = `${shortTokens(knownTokens(server))} tokens${standInBytes(server) > 0 ? ' or more' : ''}`;
  const total = all.reduce((sum, row) => sum + knownTokens(row), 0);
  const hasShare = isSure && all.length > 1 && server.model.calls > 0 && total > 0;
  const rest = hasShare
    ? `, ${Math.floor((100 * knownTokens(server)) / total)}% of their total`
    : partsOf(server);
  return all.length === 1
    ? `${name} ${rank}: at the model, a predicted ${tokens}${rest}.`
    : `${name} ${rank} at the model: a predicted ${tokens}${rest}.`;
}

/** None of its results is known at the model, or it has none and its definitions are unknown. */
function isUnknown({ model, definitions }: OverviewServer): boolean {
  return model.calls > 0 ? model.tokens === null : definitions === null;
}

function partsOf({ model, definitions }: OverviewServer): string {
  if (model.calls > 0)
    return ` from ${countOf(model.calls, 'call')}${definitions?.tokens ? ' and its definitions' : ''}`;
  return definitions?.deferred_tools ? ' before its deferred definitions load' : ' of definitions';
}

function onTheWire({ declared_bytes, delivered_bytes, calls, errors }: OverviewServer): string {
  return [
    declared_bytes !== null && `${formatBytes(declared_bytes)} declared`,
    calls > 0 && `${formatBytes(delivered_bytes)} delivered in ${countOf(calls, 'result')}`,
    calls === 0 && errors > 0 && countOf(errors, 'error'),
  ]
    .filter(Boolean)
    .join(' and ');
}
