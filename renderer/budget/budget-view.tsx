import { ChartScatter, Radar, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SessionReport } from '../../shared/measure/report';
import { countOf, formatBytes, formatRatio } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { LegendItem } from '../../shared/views/budget';
import { LinkButton, Term } from '../../shared/views/parts';
import { openDialog } from '../state/dialogs';
import { showFrame } from '../state/frame-selection';
import { useConnection, type SessionProps } from '../state/library';
import { useQuery } from '../state/use-query';
import { showTools } from '../state/workbench';
import { Button } from '../ui/button';
import { Awaiting, EmptyState } from '../ui/empty-state';
import { CumulativeChart } from './cumulative-chart';
import { DeliveryChart } from './delivery-chart';
import { FindingsCard } from './findings-card';
import { ListingCard } from './listing-card';
import { StandingCard } from './standing-card';

export function BudgetView({ session, report }: SessionProps): ReactNode {
  const { data: budget, error } = useQuery('getBudget', { session }, 300);
  if (!budget) return <Awaiting what="the calls" error={error} />;
  if (budget.dots.length === 0) {
    return (
      <div className="scroll" tabIndex={0}>
        <div className="page">
          <NoCalls session={session} />
          <FindingsCard session={session} hasCalls={false} />
          <ListingCard session={session} report={report} />
          <StandingCard report={report} />
        </div>
      </div>
    );
  }

  const open = (row: number): void => showFrame(session, row);
  const uncalled = report.tools.filter(({ outcomes }) => outcomes.attempted === 0).length;
  return (
    <div className="scroll" tabIndex={0}>
      <div className="page">
        <FindingsCard session={session} hasCalls />
        <section className="card" aria-label="Each call against the declared size">
          <div className="row wrap" style={{ gap: '2px 14px' }}>
            <h2 style={{ flex: 'auto' }}>{verdictOf(report)}</h2>
            <LegendItem mark={<span className="dot" style={{ color: 'var(--delivered-mark)' }} />}>
              <span>
                <Term of="delivered" />, {countOf(report.delivered.n, 'result')}
              </span>
            </LegendItem>
            {budget.dots.some(({ outcome }) => outcome === 'errored') && (
              <LegendItem mark={<X className="failure" />}>errored</LegendItem>
            )}
          </div>
          <DeliveryChart report={report} dots={budget.dots} onOpen={open} />
          <p className="small muted">
            A result’s size depends on its arguments, so a maximum is no ceiling.{' '}
            {uncalled > 0 && (
              <LinkButton onClick={() => showTools(report.header.label, 'uncalled')}>
                {countOf(uncalled, 'tool')} not called
              </LinkButton>
            )}
          </p>
        </section>
        <ListingCard session={session} report={report} />
        <section className="card" aria-label="Bytes over time">
          <div className="row" style={{ gap: 14 }}>
            <h2 className="grow">Cumulative bytes</h2>
            <LegendItem mark={<span className="dot declared" />}>
              tool lists, {formatBytes(report.declared?.trafficBytes ?? 0)}
            </LegendItem>
            <LegendItem mark={<span className="dot" style={{ color: 'var(--delivered-mark)' }} />}>
              results, {formatBytes(report.deliveredBytes)}
            </LegendItem>
          </div>
          <CumulativeChart steps={budget.cumulative} onOpen={open} />
        </section>
        <StandingCard report={report} />
      </div>
    </div>
  );
}

function verdictOf({ tools, delivered, ratio }: SessionReport): string {
  const largest = tools.find((tool) => tool.delivered.n > 0 && tool.delivered.max === delivered.max);
  if (!largest) return 'No call has succeeded';
  const sentence = `${revealInline(largest.name)} delivered ${formatBytes(delivered.max)} in one call`;
  return ratio ? `${sentence}, ${formatRatio(ratio.max)} the whole tool list` : sentence;
}

function NoCalls({ session }: { session: string }): ReactNode {
  const connection = useConnection(session);
  if (connection?.batch) return <EmptyState icon="busy" title="Waiting for the first result" />;
  const probe = connection?.phase === 'ready' && (
    <Button icon={Radar} onClick={() => openDialog({ name: 'probe', connection: connection.id })}>
      Probe the safe tools
    </Button>
  );
  return (
    <EmptyState icon={ChartScatter} title="No results to weigh" actions={probe}>
      Each call becomes a dot here, set against the size of the tool list.
    </EmptyState>
  );
}
