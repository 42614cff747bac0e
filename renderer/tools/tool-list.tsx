import { ArrowDown, Flag } from 'lucide-react';
import { useEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import type { ToolReport } from '../../shared/measure/report';
import { riskOf } from '../../shared/safety/safe-call';
import { describeSpread, formatBytes, formatCount } from '../../shared/text/format';
import { meaningOf } from '../../shared/text/glossary';
import { revealInline } from '../../shared/text/invisible';
import { StateBadge } from '../../shared/views/check';
import { SizeBar } from '../../shared/views/parts';
import { useToolStates } from '../check/use-checks';
import { toggleToolOrder, useLayout, type ToolOrder } from '../state/layout';
import { positionAfterKey } from '../ui/use-virtual-rows';

const WEIGHTS: Record<ToolOrder, (tool: ToolReport) => number> = {
  listed: () => 0,
  declared: (tool) => tool.bytes,
  delivered: (tool) => tool.delivered.max,
};

/** The heaviest first. Equals keep the server's order. */
export function inOrder(tools: ToolReport[], order: ToolOrder): ToolReport[] {
  return tools.toSorted((a, b) => WEIGHTS[order](b) - WEIGHTS[order](a));
}

const COLUMNS = [
  { order: 'declared', name: 'Declared', meaning: 'The size of each tool’s definition.' },
  { order: 'delivered', name: 'Largest result', meaning: meaningOf('delivered') },
] as const;

/** Names the two figures in each row, and sorts by either. */
export function ToolOrderBar(): ReactNode {
  const chosen = useLayout((layout) => layout.toolOrder);
  return (
    <div className="tool-order" role="group" aria-label="Sort tools">
      {COLUMNS.map(({ order, name, meaning }) => (
        <button
          key={order}
          type="button"
          className={order}
          aria-pressed={order === chosen}
          aria-description={`${meaning} Click to sort by it.`}
          onClick={() => toggleToolOrder(order)}
        >
          {name} <ArrowDown />
        </button>
      ))}
    </div>
  );
}

interface ToolListProps {
  label: string;
  tools: ToolReport[];
  selected: string | undefined;
  onSelect: (tool: string) => void;
}

export function ToolList({ label, tools, selected, onSelect }: ToolListProps): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const { states } = useToolStates(label);
  const position = tools.findIndex(({ name }) => name === selected);
  const barred = useLayout(({ toolOrder }) => (toolOrder === 'declared' ? 'declared' : 'delivered'));
  const maxBytes = tools.reduce((max, tool) => Math.max(max, WEIGHTS[barred](tool)), 1);

  useEffect(() => {
    // It fires at once, and again when the lines about a restart take room from the list.
    const observer = new ResizeObserver(() =>
      list.current?.children[position]?.scrollIntoView({ block: 'nearest' }),
    );
    if (list.current) observer.observe(list.current);
    return () => observer.disconnect();
  }, [position]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const next = positionAfterKey(event.key, position, tools.length);
    if (next === undefined) return;
    event.preventDefault();
    onSelect(tools[next]!.name);
  };

  return (
    <ul
      ref={list}
      className="scroll tool-list weighed"
      role="listbox"
      aria-label="Tools"
      aria-activedescendant={position >= 0 ? `tool-${position}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {tools.map((tool, index) => (
        <li
          key={tool.name}
          id={`tool-${index}`}
          role="option"
          aria-selected={index === position}
          onClick={() => onSelect(tool.name)}
        >
          <span className="row">
            <span className="truncate mono tool-name" title={revealInline(tool.name)}>
              {revealInline(tool.name)}
            </span>
            {tool.flags.length > 0 && <Flag className="flag" aria-label="flagged" />}
            {states.has(tool.name) && <StateBadge state={states.get(tool.name)!} />}
          </span>
          <span className="small declared">{tool.definition ? formatBytes(tool.bytes) : 'unlisted'}</span>
          <SizeBar value={WEIGHTS[barred](tool)} max={maxBytes} tone={barred} />
          <CallSummary tool={tool} />
        </li>
      ))}
    </ul>
  );
}

function CallSummary({ tool: { delivered, outcomes, autoCall } }: { tool: ToolReport }): ReactNode {
  if (delivered.n > 0) {
    return (
      <span className="number small delivered" title={describeSpread(delivered)}>
        {formatBytes(delivered.max)}
      </span>
    );
  }
  if (outcomes.errored > 0)
    return <span className="truncate small failure">{formatCount(outcomes.errored)} errored</span>;
  const text =
    outcomes.attempted > 0 ? 'no result' : autoCall.allowed ? 'not called' : riskOf(autoCall.reason);
  return <span className="truncate small muted">{text}</span>;
}
