import { FATE_WORDING } from '../../../../shared/census/fate';
import { STEPS_TO_REPEAT } from '../../../../shared/census/repeat';
import type { CensusRow } from '../../../../shared/census/row';
import { errorLikeNote, summariseCensus } from '../../../../shared/census/summarise';
import type { CensusSummary } from '../../../../shared/census/summary';
import type { Spread } from '../../../../shared/measure/report';
import { CENSUS } from '../../../../shared/standing/standing';
import { countOf, formatBytes, formatCount } from '../../../../shared/text/format';
import { revealInline } from '../../../../shared/text/invisible';
import { Reconciliation, WhatWasRun } from '../../../../shared/views/census-accounts';
import { Failures, FlaggedTools, Limits, RefusedTools } from '../../../../shared/views/census-notes';
import { CensusTable, type NameOfServer } from '../../../../shared/views/census-table';
import { formatUtc, renderPage } from '../page';
import { Figures, type Figure } from '../parts';
import { HistogramChart } from './histogram-chart';
import { ScatterChart } from './scatter-chart';
import ownStyles from './census.css?raw';

/** Runs in the reader's browser. It makes the buttons itself, so that a page without scripts shows none. */
const SORT_SCRIPT = `
for (const table of document.querySelectorAll('.census-table')) {
  const heads = [...table.tHead.rows[0].cells];
  heads.forEach((head, column) => {
    const button = document.createElement('button');
    button.append(...head.childNodes);
    head.append(button);
    button.addEventListener('click', () => {
      const numeric = head.classList.contains('number');
      const before = head.getAttribute('aria-sort');
      const descending = before ? before === 'ascending' : numeric;
      for (const other of heads) other.removeAttribute('aria-sort');
      head.setAttribute('aria-sort', descending ? 'descending' : 'ascending');
      const rows = [...table.tBodies[0].rows].sort((first, second) => {
        const [a, b] = [first, second].map((row) => row.cells[column]?.dataset.value);
        if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
        return (descending ? -1 : 1) * (numeric ? a - b : a.localeCompare(b));
      });
      table.tBodies[0].append(...rows);
    });
  });
}
`;

function spreadFigure(
  label: string,
  tone: Figure['tone'],
  { n, p50, max }: Spread,
  noun: string,
  note = '',
): Figure {
  if (n === 0) return { label, value: '–', detail: 'not observed', tone: 'muted' };
  return {
    label,
    tone,
    value: formatBytes(p50),
    unit: 'median',
    detail: `max ${formatBytes(max)} · ${countOf(n, noun)}${note}`,
  };
}

function headline(summary: CensusSummary): Figure[] {
  const { attempted, started, fates, declared, delivered, toolsDeclared, toolsFlagged } = summary;
  const notInstalled = fates['not-installed'];
  return [
    {
      label: 'Servers',
      value: formatCount(started),
      unit: 'started',
      detail: `of ${formatCount(attempted)} attempted · ${formatCount(fates.called)} called${notInstalled > 0 ? ` · ${formatCount(notInstalled)} could not be installed` : ''}`,
    },
    spreadFigure('Declared', 'declared', declared, 'server'),
    spreadFigure('Delivered', 'delivered', delivered, 'call', errorLikeNote(summary.calls.errorLike)),
    {
      label: 'Flags',
      value: formatCount(toolsFlagged),
      unit: `of ${countOf(toolsDeclared, 'tool')}`,
      tone: toolsFlagged > 0 ? 'flag' : undefined,
      detail: 'words that instruct the model',
    },
  ];
}

function subtitleOf({ started, measured }: CensusSummary): string {
  const what = `What ${countOf(started, 'MCP server')} declared and delivered, in bytes on the wire`;
  if (!measured) return what;
  return `${what} · ${[...new Set([measured.from, measured.to].map(formatUtc))].join(' to ')}`;
}

const nameOf: NameOfServer = ({ server, package: name }) => (
  <>
    <b>{revealInline(server)}</b>
    {name !== server && <p className="small muted">{revealInline(name)}</p>}
  </>
);

/** A page that can be published: it holds no call's arguments, successful result or variable's value. */
export function censusHtml(rows: readonly CensusRow[]): string {
  const summary = summariseCensus(rows);
  const { servers, largest, runs } = summary;
  const heaviestFirst = servers.toSorted((a, b) => (b.declaredBytes ?? -1) - (a.declaredBytes ?? -1));
  const byCensusFlags = rows.reduce((sum, row) => sum + row.directive_tools.length, 0);
  return renderPage(
    { kind: 'Census', title: summary.verdict, subtitle: subtitleOf(summary), ownStyles, script: SORT_SCRIPT },
    <>
      <Figures figures={headline(summary)} />
      <ScatterChart servers={servers} />
      <HistogramChart summary={summary} />
      <Reconciliation summary={summary}>
        <div className="small muted">
          {Object.values(FATE_WORDING).map(({ label, meaning }) => (
            <p key={label}>
              <b>{label}:</b> {meaning}
            </p>
          ))}
        </div>
        {largest && (
          <p>{revealInline(`The largest result came from ${largest.tool}, of ${largest.server}.`)}</p>
        )}
      </Reconciliation>
      {servers.length > 0 && (
        <CensusTable servers={heaviestFirst} nameOf={nameOf} order={{ by: 'Max ratio', descending: true }} />
      )}
      <Failures summary={summary} nameOf={({ server }) => <b>{revealInline(server)}</b>} />
      <RefusedTools summary={summary} />
      <FlaggedTools
        summary={summary}
        remark={`By callwitness’s patterns: ${countOf(byCensusFlags, 'tool')}.`}
      />
      <WhatWasRun summary={summary}>
        {runs.length === 0 && <p className="muted">The rows do not record the platform or the options.</p>}
        <h3>Repeat this census</h3>
        <ol>
          {STEPS_TO_REPEAT.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
      </WhatWasRun>
      <Limits>
        <p className="entry muted">
          Every figure is computed from census.jsonl. The method follows the{' '}
          <a href={CENSUS.source} rel="noreferrer">
            {CENSUS.name}
          </a>{' '}
          by {CENSUS.author}. Weighbridge is a separate project, and neither callwitness nor any server’s
          maker has reviewed or endorsed this report.
        </p>
      </Limits>
    </>,
  );
}
