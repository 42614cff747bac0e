import { LayoutList, Trash2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { HistoryState } from '../../shared/overview/overview';
import { overviewVerdict } from '../../shared/overview/verdict';
import { countOf, formatBytes, formatCount } from '../../shared/text/format';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { Callout, LinkButton } from '../../shared/views/parts';
import { openDialog } from '../state/dialogs';
import { useHostConfigs } from '../state/hosts';
import { useLibrary } from '../state/library';
import { showView } from '../state/navigation';
import { useQuery } from '../state/use-query';
import { Button } from '../ui/button';
import { deferred } from '../ui/deferred';
import { Awaiting, EmptyState, Spinner } from '../ui/empty-state';
import { EraseDialog, HistoryDialog } from './history-dialog';
import { HostCard } from './host-card';
import { RetentionLink } from './retention-dialog';
import { ScopeChoosers, useScope } from './scope';
import { UnusedSummary } from './unused-tools';
import './overview.css';

const useChart = deferred(() => import('./period-chart'));

export function OverviewView(): ReactNode {
  const scope = useScope();
  const [showsPrivacy, setShowsPrivacy] = useState(false);
  const configs = useHostConfigs();
  const sessions = useLibrary((state) => state.sessions);
  const history = useLibrary((state) => state.historySerial);
  const { data, error, loading } = useQuery('getOverview', scope, 250, [configs, sessions, history]);
  const last = useLibrary((state) => state.lastOverview);
  const isAnswered = data !== undefined || error !== undefined;
  const overview = !isAnswered && last?.hosts.length && scope === useScope.getInitialState() ? last : data;
  useEffect(() => {
    if (isAnswered) useLibrary.setState({ lastOverview: null });
  }, [isAnswered]);
  const partial = overview?.history.partial;
  const chart = useChart(overview ? 0 : null);
  return (
    <>
      <header className="view-header">
        <h1 className="grow">Overview</h1>
        <ScopeChoosers overview={overview} />
      </header>
      {!overview ? (
        <Awaiting what="your history" error={error} />
      ) : overview.hosts.length === 0 && partial ? (
        <Awaiting what="your history" />
      ) : overview.hosts.length === 0 ? (
        <EmptyState
          icon={LayoutList}
          title="No servers to rank"
          actions={<Button onClick={() => showView({ name: 'start' })}>Launch a server</Button>}
        >
          The servers in your hosts’ configs, and those that you launch, are ranked here by what the model
          gets. {overview.warnings.map(revealInvisible).join(' ')}
        </EmptyState>
      ) : (
        <div className="scroll" tabIndex={0}>
          <div className="page overview" aria-busy={loading || Boolean(partial)}>
            <div className="overview-verdict">
              <h2 className="verdict">{revealInline(overviewVerdict(overview))}</h2>
              {!isAnswered ? (
                <p className="row overview-unused muted">
                  <Spinner /> These are the figures of last time, while they are brought up to date.
                </p>
              ) : partial ? (
                <p className="row overview-unused muted">
                  <Spinner /> Your transcripts are still being read, newest first, so these figures will grow.
                </p>
              ) : (
                <UnusedSummary hosts={overview.hosts} />
              )}
            </div>
            {overview.warnings.map((warning) => (
              <Callout key={warning}>{revealInvisible(warning)}</Callout>
            ))}
            {overview.hosts.map((each) => (
              <HostCard key={each.host} host={each} />
            ))}
            {chart && <chart.PeriodChart overview={overview} />}
          </div>
        </div>
      )}
      {overview && showsPrivacy && (
        <HistoryDialog history={overview.history} onClose={() => setShowsPrivacy(false)} />
      )}
      {error !== undefined && showsPrivacy && <EraseDialog onClose={() => setShowsPrivacy(false)} />}
      {error !== undefined && (
        <footer className="row overview-disk small muted">
          <Button look="quiet" icon={Trash2} onClick={() => setShowsPrivacy(true)}>
            Erase the figures kept from transcripts…
          </Button>
        </footer>
      )}
      {overview && (
        <footer className="row overview-disk small muted">
          <HistoryStatus history={overview.history} />
          <LinkButton className="number" onClick={() => setShowsPrivacy(true)}>
            What is read and kept
          </LinkButton>
          <span className="grow number">
            {countOf(overview.disk.sessions, 'recording')} on disk, {formatBytes(overview.disk.bytes)}
          </span>
          <RetentionLink changed={history} />
          <Button
            look="quiet"
            icon={Trash2}
            disabled={overview.disk.sessions === 0}
            onClick={() => openDialog({ name: 'prune' })}
          >
            Delete old sessions
          </Button>
        </footer>
      )}
    </>
  );
}

function HistoryStatus({
  history: { reading, conversations, partial },
}: {
  history: HistoryState;
}): ReactNode {
  if (!reading) return <span className="truncate flag">Transcripts are not being read.</span>;
  if (!partial) return <span className="truncate">{countOf(conversations, 'conversation')} read.</span>;
  return (
    <>
      <progress aria-label="Transcripts read" value={partial.done} max={partial.total} />
      <span className="number">
        {formatCount(partial.done)} of {countOf(partial.total, 'transcript')}
      </span>
    </>
  );
}
