import { withoutHomeFolders } from '../baseline/shareable';
import { spreadOf } from '../measure/spread';
import { countOf, formatBytes, formatCount, formatRatio } from '../text/format';
import { fateOf, FATES, hintOf, measuredBetween, succeeded, wasMeasured } from './fate';
import type { CensusRow } from './row';
import type { CensusServer, CensusSummary, Fate } from './summary';

export { FATE_WORDING, FATES } from './fate';

const BINS_PER_DECADE = 4;

const unique = (texts: string[]): string[] => [...new Set(texts)];
const shareable = (text: string | null): string | null => text && withoutHomeFolders(text);
const sizesOf = (row: CensusRow): number[] => row.calls.filter(succeeded).map((call) => call.returned_bytes);

/** By our flags where the row holds its tools, and otherwise by the census flags. */
function flaggedOf({ tools, directive_tools }: CensusRow): CensusServer['flagged'] {
  if (!tools?.length) return directive_tools.map((tool) => ({ ...tool, words: [] }));
  return tools
    .filter(({ flags }) => flags.length > 0)
    .map(({ name, flags }) => ({
      tool: name,
      flags: unique(flags.map(({ flag }) => flag)),
      words: unique(flags.map(({ text }) => text)),
    }));
}

function serverOf(row: CensusRow): CensusServer {
  const delivered = spreadOf(sizesOf(row));
  const declared = row.declared_bytes;
  const verdicts = new Map(row.tools?.map(({ name, auto_call }) => [name, auto_call]));
  return {
    server: row.server,
    package: withoutHomeFolders(row.package),
    fate: fateOf(row),
    session: row.session ?? null,
    declaredBytes: wasMeasured(row) ? declared : null,
    toolCount: row.tool_count,
    delivered,
    ratio:
      declared > 0 && delivered.n > 0
        ? { p50: delivered.p50 / declared, max: delivered.max / declared }
        : null,
    failedCalls: row.calls.length - delivered.n,
    error: shareable(row.error),
    hint: shareable(hintOf(row)),
    stderr: shareable(row.stderr),
    refused: row.not_auto_called.map((tool) => ({ tool, reason: verdicts.get(tool)?.reason ?? null })),
    flagged: flaggedOf(row),
  };
}

/** From the first bin that is used to the last. A bin holds its `from` and not its `to`. */
function histogramOf(sizes: number[]): CensusSummary['histogram'] {
  if (sizes.length === 0) return [];
  const bins = sizes.map((size) => Math.floor(BINS_PER_DECADE * Math.log10(Math.max(1, size))));
  const { min, max } = spreadOf(bins);
  const edge = (bin: number): number => Math.ceil(10 ** (bin / BINS_PER_DECADE));
  return Array.from({ length: max - min + 1 }, (_, step) => ({
    from: edge(min + step),
    to: edge(min + step + 1),
    count: bins.filter((bin) => bin === min + step).length,
  }));
}

function verdictOf({ servers, attempted, started, delivered }: Omit<CensusSummary, 'verdict'>): string {
  if (attempted === 0) return 'No server has been measured.';
  const ratios = servers.flatMap(({ ratio }) => ratio?.max ?? []);
  if (ratios.length === 0)
    return `${formatCount(started)} of ${countOf(attempted, 'server')} started${delivered.n === 0 ? ', and no call succeeded' : ''}.`;
  const over = ratios.filter((ratio) => ratio > 1);
  const called = countOf(ratios.length, 'called server');
  if (over.length === 0)
    return `No result outweighed its server’s tool list: the largest, from ${called}, was ${formatBytes(delivered.max)}.`;
  return `${formatCount(over.length)} of ${called} delivered more in one result than ${over.length === 1 ? 'it' : 'they'} declared, by up to ${formatRatio(spreadOf(over).max)}.`;
}

export function summariseCensus(rows: readonly CensusRow[]): CensusSummary {
  const servers = rows.map(serverOf);
  const measured = rows.filter(wasMeasured);
  const calls = measured.flatMap((row) => row.calls);
  const sizes = measured.flatMap(sizesOf);
  const timedOut = calls.filter((call) => 'timeout' in call).length;
  const figures = {
    measured: measuredBetween(rows),
    attempted: rows.length,
    started: measured.length,
    fates: Object.fromEntries(
      FATES.map((fate) => [fate, servers.filter((server) => server.fate === fate).length]),
    ) as Record<Fate, number>,
    calls: {
      attempted: calls.length,
      succeeded: sizes.length,
      errored: calls.filter((call) => 'is_error' in call && call.is_error).length,
      timedOut,
    },
    toolsDeclared: measured.reduce((sum, row) => sum + row.tool_count, 0),
    toolsRefused: servers.reduce((sum, server) => sum + server.refused.length, 0),
    toolsFlagged: servers.reduce((sum, server) => sum + server.flagged.length, 0),
    declared: spreadOf(measured.map((row) => row.declared_bytes).filter((bytes) => bytes > 0)),
    delivered: spreadOf(sizes),
    histogram: histogramOf(sizes),
    servers,
  };
  return { verdict: verdictOf(figures), ...figures };
}
