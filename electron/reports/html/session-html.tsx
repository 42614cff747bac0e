import { listingAnatomy } from '../../../shared/anatomy/listing-anatomy';
import { ownHomeRemover, shareableReason, withoutHomeFolders } from '../../../shared/baseline/shareable';
import type { SessionFindings } from '../../../shared/findings/session-findings';
import type { SessionReport } from '../../../shared/measure/report';
import { whatIsFlagged } from '../../../shared/measure/tool-reports';
import type { Budget } from '../../../shared/measure/views';
import { standingOf } from '../../../shared/standing/standing';
import {
  countOf,
  formatBytes,
  formatCount,
  formatExactBytes,
  formatMs,
  formatRatio,
} from '../../../shared/text/format';
import { FindingRows, ListingParts, ListingRepeats } from '../../../shared/views/budget';
import { Card, FlaggedText, More } from '../../../shared/views/parts';
import { withoutOurHome } from '../../files/paths';
import { CumulativeChart } from './cumulative-chart';
import { formatUtc, renderPage } from './page';
import { Callouts, Figures, type Figure } from './parts';
import { DeliveryChart, Descriptions, ToolTable } from './session-tools';
import { StandingCard } from './standing-card';

const [MAX_FINDINGS, MAX_TOOLS, MAX_REPEATS] = [500, 30, 10];

const LIMITS = [
  'Declared is the size of the tools/list reply. Delivered is the size of a successful tools/call reply. The ratio is delivered over declared.',
  'Sizes are bytes on the wire, not tokens. A host may trim or reshape a result before a model reads it.',
  'A result’s size depends on its arguments, so a maximum is no ceiling, and a tool that was not called is unmeasured.',
  'A flag marks words that instruct the model. It comes from a pattern, and says nothing of intent.',
];

/** A report that can be passed on: it holds no arguments, results, environment or command line. */
export function sessionHtml(report: SessionReport, budget: Budget, found: SessionFindings): string {
  const { header, server, state, durationMs, outcomes, tools } = report;
  const withoutLaunchHome = ownHomeRemover(header);
  const clean = (text: string): string => withoutLaunchHome(withoutOurHome(text));
  const anatomy = listingAnatomy(report);
  const { findings, notes } = found;
  const details = [
    [server?.name, server?.version].filter(Boolean).join(' '),
    server?.protocol && `MCP ${server.protocol}`,
    formatUtc(header.started_at),
    `${countOf(outcomes.attempted, 'call')} in ${formatMs(durationMs)}`,
    state === 'live' && 'still live when exported',
  ];
  return renderPage(
    {
      kind: 'Session report',
      title: clean(header.label),
      subtitle: clean(details.filter(Boolean).join(' · ')),
    },
    <>
      <Callouts tone="failure" texts={report.failure ? [shareableReason(report)] : []} />
      <Callouts tone="flag" texts={report.warnings.map((text) => withoutHomeFolders(clean(text)))} />
      <Figures figures={headline(report)} />
      <DeliveryChart report={report} dots={budget.dots} />
      {findings.length + notes.length > 0 && (
        <Card title="Findings">
          <FindingRows findings={findings.slice(0, MAX_FINDINGS)} />
          <More count={findings.length - MAX_FINDINGS} />
          {notes.length > 0 && <p className="small muted">{notes.join(' ')}</p>}
        </Card>
      )}
      {anatomy && (
        <ListingParts anatomy={anatomy} tools={anatomy.tools.slice(0, MAX_TOOLS)}>
          <More count={anatomy.tools.length - MAX_TOOLS} />
          <ListingRepeats
            anatomy={anatomy}
            shown={anatomy.repeats
              .slice(0, MAX_REPEATS)
              .map((repeat) => ({ ...repeat, text: clean(repeat.text) }))}
          />
          <More count={anatomy.repeats.length - MAX_REPEATS} />
        </ListingParts>
      )}
      <CumulativeChart steps={budget.cumulative} />
      <StandingCard standing={standingOf(report)} />
      <ToolTable tools={tools} />
      {report.instructions && (
        <Card title="Server instructions" aside={formatExactBytes(report.instructionsBytes)}>
          <FlaggedText text={report.instructions} flags={report.instructionFlags} clean={clean} />
        </Card>
      )}
      <Descriptions tools={tools} clean={clean} />
      <Card title="Method and limits">
        <ul className="muted">
          {LIMITS.map((limit) => (
            <li key={limit}>{limit}</li>
          ))}
        </ul>
      </Card>
    </>,
  );
}

function headline(report: SessionReport): Figure[] {
  const { declared, delivered, deliveredBytes, ratio, tools } = report;
  const missing = (label: string, detail: string): Figure => ({ label, value: '–', detail, tone: 'muted' });
  const called = tools.filter((tool) => tool.delivered.n > 0).length;
  const flagged = whatIsFlagged(report);
  return [
    declared
      ? {
          label: 'Declared',
          term: 'declared',
          value: formatBytes(declared.bytes),
          tone: 'declared',
          detail: `${formatExactBytes(declared.bytes)} · ${countOf(declared.toolCount, 'tool')}${declared.partial ? ' · partial' : ''}`,
        }
      : missing('Declared', 'not observed'),
    delivered.n > 0
      ? {
          label: 'Delivered',
          term: 'delivered',
          value: formatBytes(delivered.max),
          unit: 'max',
          tone: 'delivered',
          detail: `median ${formatBytes(delivered.p50)} · ${countOf(delivered.n, 'result')} · ${formatBytes(deliveredBytes)} in all`,
        }
      : missing('Delivered', 'no successful call'),
    ratio
      ? {
          label: 'Ratio',
          term: 'ratio',
          value: formatRatio(ratio.max),
          unit: 'max',
          detail: `median ${formatRatio(ratio.p50)} · from ${formatCount(called)} of ${countOf(tools.length, 'tool')}`,
        }
      : missing('Ratio', 'needs a listing and a result'),
    declared || flagged
      ? {
          label: 'Flags',
          term: 'flag',
          value: flagged ?? 'none',
          tone: flagged ? 'flag' : undefined,
          detail: 'words that instruct the model',
        }
      : missing('Flags', 'no definitions seen'),
  ];
}
