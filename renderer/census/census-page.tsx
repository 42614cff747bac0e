import { ArrowLeft, Download, GitCompareArrows, Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { wantsSignIn } from '../../shared/census/fate';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { Reconciliation, WhatWasRun } from '../../shared/views/census-accounts';
import { Failures, FlaggedTools, Limits, RefusedTools } from '../../shared/views/census-notes';
import { Callout, Term } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { showCensus, useCensus } from '../state/census';
import { showView } from '../state/navigation';
import { useQuery } from '../state/use-query';
import { Button, IconButton } from '../ui/button';
import { Awaiting } from '../ui/empty-state';
import { Menu, MenuItem } from '../ui/menu';
import { attempt, notify } from '../ui/notices';
import { CensusFigures } from './census-figures';
import { DistributionChart } from './distribution-chart';
import { ProgressBar } from './progress-bar';
import { ServerLink, ServerTable } from './server-table';
import { ServersChart } from './servers-chart';
import { WantedSignIns } from './wanted-sign-ins';

export function CensusPage({ census }: { census: string }): ReactNode {
  const running = useCensus((state) => (state.running?.census === census ? state.running : null));
  const { data: state, error } = useQuery('getCensus', { census }, 200, [running?.rows]);
  const hasRows = state !== undefined && state.summary.servers.length > 0;
  const header = (
    <header className="view-header">
      <IconButton icon={ArrowLeft} label="All censuses" onClick={() => showCensus(null)} />
      <h1>
        <Term of="census">Census</Term>
      </h1>
      <span className="grow truncate muted">{state && revealInline(state.name)}</span>
      <Button icon={Download} disabled={!hasRows} onClick={() => attempt(exportCensus(census))}>
        Export
      </Button>
      {hasRows && <CompareMenu census={census} />}
    </header>
  );
  if (!state)
    return (
      <>
        {header}
        <Awaiting what="the census" error={error} />
      </>
    );

  const { summary, remaining, warnings } = state;
  // A server that never ran keeps its row until it is tried again.
  const hasRow = new Set(summary.servers.map(({ server }) => server));
  const waiting = running ? remaining : remaining.filter(({ server }) => !hasRow.has(server));
  const shown = summary.servers.filter((row) => !waiting.some(({ server }) => server === row.server));
  const isUnfinished = running !== null || waiting.length > 0;
  const table = <ServerTable servers={shown} remaining={waiting} running={running} />;
  return (
    <>
      {header}
      {(isUnfinished || remaining.length > 0) && (
        <ProgressBar census={census} state={state} running={running} />
      )}
      <div className="scroll" tabIndex={0}>
        <div className="page census">
          {warnings.map((warning) => (
            <Callout key={warning}>{revealInvisible(warning)}</Callout>
          ))}
          <WantedSignIns census={census} servers={shown.filter(wantsSignIn)} remaining={remaining} />
          {isUnfinished && table}
          {hasRows && (
            <>
              <h2 className="verdict">{revealInline(summary.verdict)}</h2>
              <CensusFigures summary={summary} />
              <ServersChart servers={summary.servers} />
              <DistributionChart summary={summary} />
              {!isUnfinished && table}
              <Reconciliation summary={summary} />
              <Failures
                summary={{ ...summary, servers: summary.servers.filter((row) => !wantsSignIn(row)) }}
                nameOf={(server) => <ServerLink server={server} />}
              />
              <RefusedTools summary={summary} />
              <FlaggedTools summary={summary} />
              <WhatWasRun summary={summary} />
              <Limits />
            </>
          )}
        </div>
      </div>
    </>
  );
}

async function exportCensus(census: string): Promise<void> {
  const folder = await bridge.exportCensus({ census });
  if (folder) notify(`Saved report.html, baseline.json and census.jsonl to ${folder}`);
}

function CompareMenu({ census }: { census: string }): ReactNode {
  const { data: listings = [] } = useQuery('listCensuses', {});
  const compare = async (other?: string): Promise<void> => {
    const a = other === undefined ? 'published-census' : await bridge.censusAsSide({ census: other });
    showView({ name: 'compare', a, b: await bridge.censusAsSide({ census }) });
  };
  return (
    <Menu label="Compare with" icon={GitCompareArrows}>
      <MenuItem icon={Globe} onSelect={() => attempt(compare())}>
        Compare with the published census
      </MenuItem>
      {listings
        .filter((other) => other.census !== census && other.measured > 0)
        .slice(0, 12)
        .map((other) => (
          <MenuItem
            key={other.census}
            icon={GitCompareArrows}
            onSelect={() => attempt(compare(other.census))}
          >
            {revealInline(other.name)}
          </MenuItem>
        ))}
    </Menu>
  );
}
