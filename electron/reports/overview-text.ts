import {
  OWN_HOST,
  type Overview,
  type OverviewHost,
  type OverviewServer,
} from '../../shared/overview/overview';
import { describeEvidence } from '../../shared/overview/unused';
import { overviewVerdict, unusedVerdict } from '../../shared/overview/verdict';
import {
  basisText,
  cutCount,
  definitionsNote,
  definitionsText,
  resultsText,
  unknownText,
  unusedText,
} from '../../shared/overview/wording';
import { formatCommandLine } from '../../shared/servers/command-line';
import { clip, countOf, formatBytes, formatCount } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { paint, table, type Column } from './terminal';

const COLUMNS: Column[] = [
  { title: 'SERVER' },
  ...['AT THE MODEL', 'DEFINITIONS', 'ON THE WIRE', 'DECLARED', 'CALLS', 'CUT', 'ERRORS', 'UNUSED TOOLS'].map(
    (title) => ({
      title,
      right: true,
    }),
  ),
  { title: 'HEAVIEST TOOL' },
];

export function formatOverview(overview: Overview): string {
  const { hosts, disk, history } = overview;
  const parts = [
    [paint('bold', revealInline(overviewVerdict(overview))), unusedVerdict(overview) ?? []].flat().join('\n'),
    ...hosts.map(formatHost),
    `${countOf(disk.sessions, 'recording')} on disk, ${formatBytes(disk.bytes)}.${history.reading ? '' : ' Reading transcripts is off: "weighbridge history --on" turns it on.'}`,
  ];
  return `${parts.join('\n\n')}\n`;
}

function formatHost(host: OverviewHost): string {
  const { declared_bytes, delivered_bytes, model, servers } = host;
  const totals = [
    ...(model.tokens ? [`${resultsText(host, true)} of results at the model`] : []),
    declared_bytes + delivered_bytes > 0
      ? `${formatBytes(declared_bytes)} declared and ${formatBytes(delivered_bytes)} delivered on the wire`
      : 'nothing recorded on the wire',
  ];
  const rows = servers.map((server) => cellsOf(server, host.host === OWN_HOST));
  const notes = servers.flatMap((server) => notesOf(server, host));
  const unlisted = servers.some(
    ({ entry, declared_bytes, failed }) => entry && !entry.held && !failed && declared_bytes === null,
  );
  return [
    `${paint('bold', revealInline(host.host))}: ${totals.join('; ')}`,
    paint('dim', revealInline(basisText(host))),
    ...table(COLUMNS, rows),
    ...notes,
    ...(unlisted && host.evidence.conversations > 0
      ? [paint('dim', 'Unused tools are unknown without a listing. --weigh starts each server to get one.')]
      : []),
  ].join('\n  ');
}

function nameOf({ server, entry }: OverviewServer): string {
  return revealInline(clip(server, 40) + (entry?.project ? ` (${entry.project})` : ''));
}

function cellsOf(server: OverviewServer, own: boolean): string[] {
  const { declared_bytes, calls, model, tools } = server;
  const note = definitionsNote(server.definitions, server.tool_count);
  const cut = cutCount(server);
  const counted = !own && (server.watched || model.basis !== null);
  return [
    nameOf(server),
    own ? '-' : resultsText(server, server.watched),
    own ? '-' : `${definitionsText(server) ?? '-'}${note && ` (${note})`}`,
    calls > 0 ? formatBytes(server.delivered_bytes) : own || server.watched ? '-' : 'not watched',
    declared_bytes === null ? '-' : formatBytes(declared_bytes),
    own || counted ? formatCount(own ? calls : model.calls) : '-',
    cut === null ? '-' : formatCount(cut),
    counted ? formatCount(server.errors) : '-',
    own ? '-' : unusedText(server),
    revealInline(clip(tools[0]?.tool ?? '-', 40)),
  ];
}

function notesOf(server: OverviewServer, host: OverviewHost): string[] {
  const { reason, failed, definitions_changed: changed, entry, unused, evidence } = server;
  const name = nameOf(server);
  const succeeded = server.model.calls - server.errors;
  const unwatchedUrl =
    entry?.transport === 'http' &&
    entry.held === null &&
    !entry.watched &&
    !entry.managed &&
    !failed &&
    server.calls === 0 &&
    server.model.basis === null;
  return [
    reason && paint(failed ? 'red' : 'dim', `${name}: ${revealInline(reason)}`),
    host.rule && server.unknown.calls > 0 && paint('dim', `${name}: ${unknownText(server)}.`),
    unused &&
      evidence.conversations !== host.evidence.conversations &&
      paint('dim', `${name}: its unused tools rest on ${describeEvidence(evidence)}.`),
    server.calls > 0 &&
      server.calls < succeeded &&
      paint(
        'dim',
        `${name}: the wire has ${formatCount(server.calls)} of its ${countOf(succeeded, 'result')}.`,
      ),
    changed &&
      revealInline(`${name}: its definitions changed. See: weighbridge compare ${changed.a} ${changed.b}`),
    unwatchedUrl &&
      paint(
        'dim',
        `${name}: to see its calls, run: ${revealInline(formatCommandLine(['weighbridge', 'hosts', 'wrap', server.server]))}`,
      ),
  ].filter((note) => typeof note === 'string');
}
