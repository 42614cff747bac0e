import { ArrowLeftRight, Download, GitCompareArrows } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Pair, PairedCall } from '../../shared/compare/comparison';
import type { ComparisonView } from '../../shared/ipc/compare-procedures';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { FiguresTable } from '../../shared/views/figures-table';
import { PairedCalls, UnpairedCalls } from '../../shared/views/paired-calls';
import { Callout, Term } from '../../shared/views/parts';
import { ToolChanges } from '../../shared/views/tool-changes';
import { bridge } from '../bridge';
import { showView } from '../state/navigation';
import { useQuery } from '../state/use-query';
import { Button } from '../ui/button';
import { Awaiting, EmptyState } from '../ui/empty-state';
import { attempt, notify } from '../ui/notices';
import { Differences } from './differences';
import { ResultDiff } from './result-diff';
import { ServerChooser } from './server-chooser';
import { SidePicker } from './side-picker';
import { SizesChart } from './sizes-chart';
import './compare.css';

const LIST_LIMIT = 100;

export function CompareView({ a, b }: Partial<Pair<string>>): ReactNode {
  const [limit, setLimit] = useState(LIST_LIMIT);
  const sides = a && b ? { a, b } : null;
  const { data: comparison, error } = useQuery('getComparison', sides && { ...sides, limit }, 500);
  const choose = (change: Partial<Pair<string>>): void => showView({ name: 'compare', a, b, ...change });
  const save = async (chosen: Pair<string>): Promise<void> => {
    const path = await bridge.exportComparison(chosen);
    if (path) notify(`Comparison saved to ${path}`);
  };
  return (
    <>
      <header className="view-header">
        <h1 className="grow">Compare</h1>
        <Button icon={ArrowLeftRight} disabled={!a && !b} onClick={() => choose({ a: b, b: a })}>
          Swap
        </Button>
        <Button icon={Download} disabled={!comparison} onClick={() => sides && attempt(save(sides))}>
          Export
        </Button>
      </header>
      <div className="side-pickers two-columns">
        <SidePicker side="A" role="before" value={a} onChange={(id) => choose({ a: id })} />
        <SidePicker side="B" role="after" value={b} onChange={(id) => choose({ b: id })} />
      </div>
      {!sides ? (
        <EmptyState icon={GitCompareArrows} title="Choose two runs">
          Pick a session for each side, or open or drop a recording, a <Term of="baseline" /> or a{' '}
          <Term of="gate" /> file. Only calls with the same tool and arguments are held against each other.
        </EmptyState>
      ) : comparison ? (
        <Result comparison={comparison} sides={sides} onMore={() => setLimit(limit * 5)} />
      ) : (
        <Awaiting what="the two runs" error={error} />
      )}
    </>
  );
}

function Result({
  comparison,
  sides,
  onMore,
}: {
  comparison: ComparisonView;
  sides: Pair<string>;
  onMore: () => void;
}): ReactNode {
  const [index, setIndex] = useState(0);
  const [open, setOpen] = useState<PairedCall | null>(null);
  const { servers, only_a, only_b } = comparison;
  const [server, omitted, totals] = [servers[index], comparison.omitted[index], comparison.totals[index]];
  const many = servers.length > 1;
  const { warnings } = comparison;
  return (
    <div className="scroll" tabIndex={0}>
      <div className="page">
        <h2 className="verdict">{revealInline(comparison.verdict)}</h2>
        {many && <Notes notes={warnings} />}
        {(many || only_a.length + only_b.length > 0) && (
          <ServerChooser comparison={comparison} chosen={index} onChoose={setIndex} />
        )}
        {many && server && (
          <h2>
            {revealInline(server.b.server)}: {revealInline(server.verdict)}
          </h2>
        )}
        {server && omitted && totals && (
          <Differences findings={server.findings} omitted={omitted.findings} trusted={totals.trusted} />
        )}
        <Notes notes={[...(many ? [] : warnings), ...(server?.notes ?? [])]} />
        {server && omitted && totals && (
          <>
            <FiguresTable server={server} totals={totals} />
            <PairedCalls
              calls={server.calls}
              onOpen={setOpen}
              trusted={totals.trusted}
              omitted={omitted.paired}
              onMore={onMore}
            />
            {open && <ResultDiff call={open} sides={sides} onClose={() => setOpen(null)} />}
            <ToolChanges unfolded={8} tools={server.tools} trusted={totals.trusted} />
            <SizesChart sizes={server.tool_sizes} />
            <UnpairedCalls calls={server.calls} omitted={omitted} onMore={onMore} />
          </>
        )}
      </div>
    </div>
  );
}

function Notes({ notes }: { notes: string[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Callout>
      {[...new Set(notes)].map((note) => (
        <p key={note}>{revealInvisible(note)}</p>
      ))}
    </Callout>
  );
}
