import type { ReactNode } from 'react';
import type { SessionReport } from '../../shared/measure/report';
import { countOf, formatBytes, formatCount, formatExactBytes, formatRatio } from '../../shared/text/format';
import { formatTokens } from '../../shared/tokens/estimate';
import { LinkButton, Term } from '../../shared/views/parts';
import { showFrames } from '../state/frame-selection';
import type { SessionProps } from '../state/library';
import { foldTools } from '../state/layout';
import { useToolTokens } from '../state/use-query';
import { showTools, type ToolScope } from '../state/workbench';
import { Absent, Figure, MedianAndMax } from '../ui/figure';

export function Headline({ session, report }: SessionProps): ReactNode {
  return (
    <div className="headline slim">
      <Declared session={session} report={report} />
      <Delivered session={session} report={report} />
      <Ratio report={report} />
      <Flags report={report} />
    </div>
  );
}

function listTools({ header }: SessionReport, scope: ToolScope): void {
  foldTools(false);
  showTools(header.label, scope);
}

function lostTraffic({ unrecordedBytes, damagedBytes }: SessionReport): boolean {
  return unrecordedBytes + damagedBytes > 0;
}

function Declared({ session, report }: SessionProps): ReactNode {
  const tokens = useToolTokens(session)?.declared;
  const { declared } = report;
  if (!declared) {
    return (
      <Figure name="Declared" term="declared" value={<Absent>not observed</Absent>}>
        No tool list seen
      </Figure>
    );
  }
  const partial = declared.partial || lostTraffic(report);
  const value = (
    <>
      {formatBytes(declared.bytes)}{' '}
      {tokens && (
        <small>
          <Term of="token">{formatTokens(tokens)}</Term>
        </small>
      )}
    </>
  );
  return (
    <Figure name="Declared" term="declared" tone="declared" partial={partial} value={value}>
      {formatExactBytes(declared.bytes)} · {countOf(declared.toolCount, 'tool')}
    </Figure>
  );
}

function Delivered({ session, report }: SessionProps): ReactNode {
  const { delivered, outcomes, tools, header } = report;
  const heaviest = tools.find((tool) => tool.delivered.n > 0 && tool.delivered.max === delivered.max);
  const value =
    delivered.n === 0 ? (
      <Absent>none yet</Absent>
    ) : (
      <MedianAndMax
        p50={delivered.n > 1 && formatBytes(delivered.p50)}
        max={
          <LinkButton
            title="Open the tool with the largest result"
            onClick={() => showTools(header.label, 'all', heaviest?.name)}
          >
            {formatBytes(delivered.max)}
          </LinkButton>
        }
      />
    );
  const others = [
    { count: outcomes.errored, word: 'errored', filter: 'is:error' },
    { count: outcomes.unanswered, word: 'unanswered', filter: 'is:unanswered' },
    { count: outcomes.cancelled, word: 'cancelled', filter: 'is:cancelled' },
  ].filter(({ count }) => count > 0);
  return (
    <Figure name="Delivered" term="delivered" tone="delivered" partial={lostTraffic(report)} value={value}>
      {countOf(delivered.n, 'result')}
      {delivered.n > 1 && ` · ${formatBytes(report.deliveredBytes)} in all`}
      {others.map(({ count, word, filter }) => (
        <span key={word}>
          {' · '}
          <LinkButton
            className={word === 'errored' ? 'failure' : ''}
            onClick={() => showFrames(session, filter)}
          >
            {formatCount(count)} {word}
          </LinkButton>
        </span>
      ))}
    </Figure>
  );
}

function Ratio({ report }: { report: SessionReport }): ReactNode {
  const { ratio, tools } = report;
  const measured = tools.filter((tool) => tool.delivered.n > 0).length;
  const basis = `from ${formatCount(measured)} of ${countOf(tools.length, 'tool')}`;
  const value = ratio ? (
    <MedianAndMax p50={report.delivered.n > 1 && formatRatio(ratio.p50)} max={formatRatio(ratio.max)} />
  ) : (
    <Absent>none yet</Absent>
  );
  return (
    <Figure name="Ratio" term="ratio" partial={report.declared?.partial || lostTraffic(report)} value={value}>
      {!ratio ? (
        'Delivered ÷ declared'
      ) : tools.some((tool) => tool.outcomes.attempted === 0) ? (
        <LinkButton title="Show the tools not yet called" onClick={() => listTools(report, 'uncalled')}>
          {basis}
        </LinkButton>
      ) : (
        basis
      )}
    </Figure>
  );
}

function Flags({ report }: { report: SessionReport }): ReactNode {
  const flagged = report.tools.filter((tool) => tool.flags.length > 0).length;
  if (flagged === 0 && report.instructionFlags.length === 0) {
    return (
      <Figure name="Flags" term="flag" value={<Absent>{report.declared ? 'none' : 'not observed'}</Absent>}>
        Wording that instructs
      </Figure>
    );
  }
  return (
    <Figure
      name="Flags"
      term="flag"
      tone="flag"
      value={flagged > 0 ? countOf(flagged, 'tool') : 'instructions'}
    >
      <LinkButton onClick={() => listTools(report, 'flagged')}>
        {flagged === 1 ? 'instructs' : 'instruct'} the model
      </LinkButton>
    </Figure>
  );
}
