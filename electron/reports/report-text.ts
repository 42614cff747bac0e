import type { SessionTokens } from '../sessions/tokens/session-tokens';
import type { SessionFindings } from '../../shared/findings/session-findings';
import type { Failure, Outcomes, SessionReport, ToolReport } from '../../shared/measure/report';
import { whatIsFlagged } from '../../shared/measure/tool-reports';
import type { Peer } from '../../shared/recording/records';
import {
  CENSUS_CAVEAT,
  CENSUS_CREDIT,
  describePublished,
  describeRank,
  MEASURE_NAMES,
  MEASURES,
  type Standing,
} from '../../shared/standing/standing';
import {
  clip,
  countOf,
  formatCount,
  formatExactBytes,
  formatMs,
  formatRatio,
} from '../../shared/text/format';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { formatTokens, tokenBasis } from '../../shared/tokens/estimate';
import { findingLines } from './findings-text';
import { paint, table, type Column } from './terminal';

const NAME_LENGTH = 48;
const STDERR_LINES = 12;

/** A session's figures for a terminal, ending in a line feed. */
export function formatReport(report: SessionReport, found: SessionFindings): string {
  const sections = [
    heading(report),
    report.failure ? failureLines(report.failure) : [],
    figures(report),
    toolTable(report),
    flagTable(report),
    findingLines(found),
    report.warnings.map((warning) => `${paint('yellow', 'Warning:')} ${revealInline(warning)}`),
    report.delivered.n > 0
      ? [paint('dim', 'Delivered size depends on the arguments, so a maximum here is a lower bound.')]
      : [],
  ];
  const shown = sections.filter((lines) => lines.length > 0);
  return `${shown.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

/** In local time, to the second. */
export function formatTime(iso: string): string {
  const date = new Date(iso);
  // Shifted to read as local, since Intl would add some 20 ms to a command.
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return Number.isNaN(local.getTime()) ? String(local) : local.toISOString().slice(0, -5).replace('T', ' ');
}

function heading({ header, state, server, client, era, durationMs, frames }: SessionReport): string[] {
  const protocol = server?.protocol ?? client?.protocol ?? era;
  const peers = [
    server?.name && `server ${peerName(server)}`,
    client?.name && `client ${peerName(client)}`,
    protocol && `protocol ${clip(protocol, NAME_LENGTH)}`,
  ];
  const life = [
    `session ${header.id}`,
    formatTime(header.started_at),
    formatMs(durationMs),
    countOf(frames, 'frame'),
  ];
  const details = [life, peers]
    .map((parts) => revealInline(parts.filter(Boolean).join(' · ')))
    .filter(Boolean);
  return [
    `${paint('bold', revealInline(header.label))} (${state})`,
    ...details.map((line) => paint('dim', line)),
  ];
}

function peerName({ name, version }: Peer): string {
  return clip([name, version].filter(Boolean).join(' '), NAME_LENGTH);
}

function failureLines({ reason, hint, stderrTail }: Failure): string[] {
  const lines = [`${paint('red', 'Failed:')} ${revealInvisible(reason)}`];
  if (hint) lines.push(`Hint: ${revealInvisible(hint)}`);
  if (!stderrTail.trim()) return lines;
  const tail = revealInvisible(stderrTail.trimEnd()).split(/\r?\n/).slice(-STDERR_LINES);
  return [...lines, 'The end of stderr:', ...tail.map((line) => `  ${paint('dim', '│')} ${line}`)];
}

function figures(report: SessionReport): string[] {
  const { ratio, outcomes, instructionsBytes } = report;
  const flagged = whatIsFlagged(report);
  const pairs = [
    ['Declared', declaredText(report)],
    ['Delivered', deliveredText(report)],
    ['Ratio', ratio && `p50 ${formatRatio(ratio.p50)}, max ${formatRatio(ratio.max)}`],
    ['Calls', outcomes.attempted > 0 && outcomesText(outcomes)],
    ['Flags', flagged ? paint('yellow', flagged) : report.declared && 'none'],
    ['Instructions', instructionsBytes > 0 && formatExactBytes(instructionsBytes)],
  ] as const;
  return pairs.flatMap(([name, value]) => (value ? `${paint('bold', name.padEnd(12))}  ${value}` : []));
}

function declaredText({ declared }: SessionReport): string {
  if (!declared) return 'not observed';
  const { bytes, toolCount, pages, partial } = declared;
  const paging = pages > 1 ? ` on ${countOf(pages, 'page')}` : '';
  return `${paint('blue', formatExactBytes(bytes))}, ${countOf(toolCount, 'tool')}${paging}${partial ? ' (partial)' : ''}`;
}

function deliveredText({ delivered, tools }: SessionReport): string {
  if (delivered.n === 0) return 'no successful call (n=0)';
  const sizes = (['p50', 'p95', 'max'] as const).map(
    (point) => `${point} ${paint('magenta', formatExactBytes(delivered[point]))}`,
  );
  const called = tools.filter((tool) => tool.delivered.n > 0).length;
  return `${sizes.join(', ')}, n=${formatCount(delivered.n)}, from ${formatCount(called)} of ${countOf(tools.length, 'tool')}`;
}

function outcomesText(outcomes: Outcomes): string {
  const succeeded = `${formatCount(outcomes.succeeded)} succeeded`;
  return `${formatCount(outcomes.attempted)} attempted: ${[succeeded, ...mishaps(outcomes)].join(', ')}`;
}

function mishaps(outcomes: Outcomes): string[] {
  return (['errored', 'unanswered', 'cancelled'] as const)
    .filter((outcome) => outcomes[outcome] > 0)
    .map((outcome) =>
      paint(outcome === 'errored' ? 'red' : 'dim', `${formatCount(outcomes[outcome])} ${outcome}`),
    );
}

const TOOL_COLUMNS: Column[] = [
  { title: 'TOOL' },
  ...['DECLARED', 'N', 'P50', 'MAX', 'MAX RATIO'].map((title) => ({ title, right: true })),
  { title: '' },
];

const toolName = (tool: ToolReport): string => revealInline(clip(tool.name, NAME_LENGTH));

/** The heaviest first, by what they delivered and then by what they declare. */
function toolTable({ tools, declared }: SessionReport): string[] {
  if (tools.length === 0) return [];
  const rows = tools
    .toSorted((a, b) => b.delivered.max - a.delivered.max || b.bytes - a.bytes)
    .map((tool) => {
      const { n, p50, max } = tool.delivered;
      const ratio = declared?.bytes ? formatRatio(max / declared.bytes) : '-';
      return [
        toolName(tool),
        tool.definition ? formatExactBytes(tool.bytes) : 'not listed',
        formatCount(n),
        ...(n > 0 ? [formatExactBytes(p50), formatExactBytes(max), ratio] : ['-', '-', '-']),
        mishaps(tool.outcomes).join(', '),
      ];
    });
  return table(TOOL_COLUMNS, rows);
}

function flagTable({ tools, instructionFlags }: SessionReport): string[] {
  const owners = [
    { name: '(server)', flags: instructionFlags },
    ...tools.map((tool) => ({ name: toolName(tool), flags: tool.flags })),
  ];
  const rows = owners.flatMap(({ name, flags }) =>
    flags.map(({ flag, where, text }) => [
      name,
      paint('yellow', flag),
      revealInline(clip(where, 80)),
      `"${revealInline(clip(text, 80))}"`,
    ]),
  );
  const columns = ['FLAGGED TOOL', 'FLAG', 'WHERE', 'MATCHED TEXT'].map((title) => ({ title }));
  return rows.length > 0 ? table(columns, rows) : [];
}

/** A section that follows a report. Empty when there is nothing to rank. */
export function formatStanding(standing: Standing): string {
  const line = (name: string, text: string): string => `  ${name.padEnd(13)}  ${text}`;
  const lines = MEASURES.flatMap((measure) => {
    const rank = standing[measure];
    return rank ? line(MEASURE_NAMES[measure], describeRank(rank)) : [];
  });
  if (standing.published) lines.push(line('Published row', describePublished(standing.published)));
  if (lines.length === 0) return '';
  const credit = [CENSUS_CREDIT, CENSUS_CAVEAT].map((text) => paint('dim', text));
  return `\n${[paint('bold', 'Among published servers'), ...lines, ...credit].join('\n')}\n`;
}

/** Empty, or a paragraph to follow the report. */
export function formatSessionTokens({ declared, largest }: SessionTokens): string {
  const figures = [
    declared && `declared ${formatTokens(declared)} (${tokenBasis(declared)})`,
    largest &&
      `largest result ${formatTokens(largest)} ${largest.host ? `at the model in ${largest.host.name}` : 'of its own text'} (${tokenBasis(largest, largest.hasMedia)})`,
  ].filter(Boolean);
  return figures.length > 0 ? `\n${paint('bold', 'Estimated')}     ${figures.join(', ')}\n` : '';
}
