import { ChevronDown, ChevronUp, ChevronsLeft, ChevronsRight, SearchX, Wrench } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ToolReport } from '../../shared/measure/report';
import { descriptionOf } from '../../shared/protocol/tool';
import { meaningOf } from '../../shared/text/glossary';
import { revealInvisible } from '../../shared/text/invisible';
import { Term } from '../../shared/views/parts';
import { FailureCard } from '../message/failure-card';
import { foldTools, useLayout } from '../state/layout';
import { useConnection, type SessionProps } from '../state/library';
import { showTab } from '../state/navigation';
import { updateBench, useBench, type ToolScope } from '../state/workbench';
import { Button, IconButton } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { SearchField } from '../ui/field';
import { Split } from '../ui/split';
import { Segmented } from '../ui/tabs';
import { InstructionsDetail, InstructionsEntry } from './instructions';
import { ListingDetail, ListingEntry } from './listing';
import { ToolDetail } from './tool-detail';
import { inOrder, ToolList, ToolOrderBar } from './tool-list';
import { Unweighed } from './unweighed';
import './tools.css';

const IN_SCOPE: Record<ToolScope, (tool: ToolReport) => boolean> = {
  all: () => true,
  uncalled: (tool) => tool.outcomes.attempted === 0,
  flagged: (tool) => tool.flags.length > 0,
};

function searchableText(tool: ToolReport): string {
  return `${tool.name} ${tool.definition ? descriptionOf(tool.definition) : ''}`;
}

function mentions(prose: string, search: string): boolean {
  const text = prose.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function ToolsView({ session, report }: SessionProps): ReactNode {
  const { label } = report.header;
  const bench = useBench(label);
  const { toolsFolded, toolOrder } = useLayout();
  const [search, setSearch] = useState('');
  const [entry, setEntry] = useState<'listing' | 'instructions'>();
  const isWaiting = ['opening', 'listing'].includes(useConnection(session)?.phase ?? '');
  if (report.tools.length === 0 && (!report.instructions || report.failure || isWaiting))
    return <NoTools session={session} report={report} />;

  const tools = inOrder(report.tools, toolOrder).filter(
    (tool) => IN_SCOPE[bench.scope](tool) && mentions(searchableText(tool), search),
  );
  // A tool stays open when calling it takes it out of "Not called".
  const open = report.tools.find(({ name }) => name === bench.tool) ?? tools[0];
  const listsInstructions =
    !!report.instructions &&
    (bench.scope === 'all' || (bench.scope === 'flagged' && report.instructionFlags.length > 0)) &&
    mentions(`server instructions ${report.instructions}`, search);
  const chosenEntry = bench.tool === null ? entry : undefined;
  const hasListing = !!report.declared?.toolCount && bench.scope === 'all' && search === '';
  const showsListing = hasListing && chosenEntry === 'listing';
  const showsInstructions = listsInstructions && (!open || chosenEntry === 'instructions');
  const openEntry = (chosen: typeof entry): void => {
    setEntry(chosen);
    updateBench(label, { tool: null });
  };
  const list = (
    <>
      <div className="tool-filters">
        <div className="row">
          <SearchField label="Search tools" value={search} onChange={setSearch} />
          <IconButton icon={ChevronsLeft} label="Fold the tool list" onClick={() => foldTools(true)} />
        </div>
        <Segmented
          label="Which tools"
          value={bench.scope}
          onChange={(scope) => updateBench(label, { scope, tool: null })}
          choices={[
            { value: 'all', label: 'All' },
            { value: 'uncalled', label: 'Not called' },
            { value: 'flagged', label: 'Flagged', meaning: meaningOf('flag') },
          ]}
        />
      </div>
      {hasListing && (
        <ListingEntry report={report} selected={showsListing} onSelect={() => openEntry('listing')} />
      )}
      {listsInstructions && (
        <InstructionsEntry
          report={report}
          selected={showsInstructions}
          onSelect={() => openEntry('instructions')}
        />
      )}
      {tools.length > 0 && <ToolOrderBar />}
      {tools.length > 0 ? (
        <ToolList
          label={label}
          tools={tools}
          selected={showsInstructions || showsListing ? undefined : open?.name}
          onSelect={(tool) => updateBench(label, { tool })}
        />
      ) : report.tools.length > 0 ? (
        <EmptyState icon={SearchX} title="No tool matches" />
      ) : (
        <NoTools session={session} report={report} />
      )}
      <Unweighed session={session} report={report} />
    </>
  );
  const detail = showsListing ? (
    <ListingDetail session={session} report={report} />
  ) : showsInstructions ? (
    <InstructionsDetail session={session} report={report} />
  ) : open ? (
    <ToolDetail key={open.name} session={session} report={report} tool={open} />
  ) : (
    <EmptyState icon={Wrench} title="No tool is selected" />
  );
  const rail = toolsFolded && <ToolRail label={label} tools={tools} open={open} />;
  return (
    <Split id="tools" left={list} rail={rail} right={detail} leftSize="22%" minLeft={204} minRight={460} />
  );
}

function ToolRail({
  label,
  tools,
  open,
}: {
  label: string;
  tools: ToolReport[];
  open?: ToolReport;
}): ReactNode {
  const position = tools.findIndex((tool) => tool === open);
  const steps = [
    { name: 'Previous tool', icon: ChevronUp, tool: tools[position - 1]?.name },
    { name: 'Next tool', icon: ChevronDown, tool: tools[position + 1]?.name },
  ];
  return (
    <div className="rail">
      <IconButton icon={ChevronsRight} label="Unfold the tool list" onClick={() => foldTools(false)} />
      {steps.map(({ name, icon, tool }) => (
        <IconButton
          key={name}
          icon={icon}
          label={name}
          disabled={tool === undefined}
          onClick={() => updateBench(label, { tool })}
        />
      ))}
    </div>
  );
}

function NoTools({ session, report }: SessionProps): ReactNode {
  const phase = useConnection(session)?.phase;
  const { failure } = report;
  if (failure) {
    return (
      <div className="scroll page">
        <FailureCard session={session} failure={failure} />
        {failure.stderrTail && (
          <section className="stack">
            <h2 className="eyebrow">
              The end of <Term of="stderr" />
            </h2>
            <pre className="code-block" tabIndex={0}>
              {revealInvisible(failure.stderrTail)}
            </pre>
          </section>
        )}
      </div>
    );
  }
  if (phase === 'opening' || phase === 'listing') {
    return (
      <EmptyState
        icon="busy"
        title="Waiting for the server to answer"
        actions={<Button onClick={() => showTab('log')}>Open the log</Button>}
      >
        A first start through npx or uvx downloads the package, which can take a few minutes.
      </EmptyState>
    );
  }
  return report.declared ? (
    <EmptyState icon={Wrench} title="This server declares no tools" />
  ) : (
    <EmptyState icon={Wrench} title="No tool list was seen">
      The client has not listed the tools, or the server has not answered.
    </EmptyState>
  );
}
