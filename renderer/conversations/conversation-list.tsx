import { Flag } from 'lucide-react';
import { useEffect, useEffectEvent, useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import { searchConversations, type ConversationRow } from '../../shared/conversations/list-conversations';
import { SAMPLED_NOTE, marked, projectName } from '../../shared/conversations/wording';
import type { ConversationList as List } from '../../shared/ipc/conversation-procedures';
import { shortTokens } from '../../shared/tokens/estimate';
import { countOf, formatCount } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Badge, Callout } from '../../shared/views/parts';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Spinner } from '../ui/empty-state';
import { SearchField } from '../ui/field';
import { formatAge, useNow } from '../ui/time';
import { positionAfterKey, useVirtualRows } from '../ui/use-virtual-rows';

const ROW_HEIGHT = 48;

interface ConversationListProps {
  list: List;
  selected: string | undefined;
  onSelect: (id: string) => void;
}

export function ConversationList({ list, selected, onSelect }: ConversationListProps): ReactNode {
  const [search, setSearch] = useState('');
  const rows = useMemo(() => searchConversations(list.rows, search), [list.rows, search]);
  const { scroller, onScroll, height, first, end, topOf, reveal } = useVirtualRows(rows.length, ROW_HEIGHT);
  const position = rows.findIndex(({ id }) => id === selected);
  const now = useNow();

  const revealSelected = useEffectEvent(() => reveal(Math.max(0, position)));
  useEffect(() => revealSelected(), [selected, search]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const next = positionAfterKey(event.key, position, rows.length, end - first - 1);
    if (next === undefined) return;
    event.preventDefault();
    onSelect(rows[next]!.id);
  };
  return (
    <>
      <header className="stack conversation-search">
        <h1>Conversations</h1>
        <SearchField
          label="Search conversations"
          placeholder="Project, host or server"
          value={search}
          onChange={setSearch}
          onKeyDown={(event) => event.key.startsWith('Arrow') && onKeyDown(event)}
        />
      </header>
      {rows.length === 0 && <p className="muted conversation-none">No conversation matches.</p>}
      <div
        ref={scroller}
        className="scroll conversation-rows"
        role="listbox"
        aria-label="Conversations"
        aria-activedescendant={position >= first && position < end ? `conversation-${position}` : undefined}
        tabIndex={0}
        onScroll={onScroll}
        onKeyDown={onKeyDown}
      >
        <div style={{ height }}>
          {rows.slice(first, end).map((row, index) => (
            <div
              key={`${row.host} ${row.id}`}
              id={`conversation-${first + index}`}
              role="option"
              aria-selected={first + index === position}
              style={{ top: topOf(first + index), height: ROW_HEIGHT }}
              onClick={() => onSelect(row.id)}
            >
              <RowText row={row} now={now} />
            </div>
          ))}
        </div>
      </div>
      <footer className="status-bar">
        <span className="grow truncate">
          {rows.length < list.rows.length && `${formatCount(rows.length)} of `}
          {countOf(list.rows.length, 'conversation')}
        </span>
        {list.progress.state === 'reading' && (
          <span className="row">
            <Spinner /> Reading…
          </span>
        )}
        {list.progress.state === 'off' && <span title="Nothing new is listed">Reading is off</span>}
        {list.warnings.length > 0 && <Warnings warnings={list.warnings} />}
      </footer>
    </>
  );
}

function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        <Badge tone="flag" icon={Flag}>
          {countOf(warnings.length, 'warning')}
        </Badge>
      </button>
      {isOpen && (
        <Dialog
          title="Reading your hosts’ transcripts"
          description="Figures may be incomplete."
          onClose={close}
          actions={<Button onClick={close}>Close</Button>}
        >
          {warnings.map((warning) => (
            <Callout key={warning}>{revealInline(warning)}</Callout>
          ))}
        </Dialog>
      )}
    </>
  );
}

function RowText({ row, now }: { row: ConversationRow; now: number }): ReactNode {
  const { project, results, sampled, hostName, startedAt } = row;
  return (
    <>
      <span className="truncate conversation-name" title={revealInline(project ?? '')}>
        {revealInline(projectName(project))}
      </span>
      {results.calls > 0 ? (
        <span
          className="number conversation-tokens"
          title={`At the model, from ${countOf(results.calls, 'MCP result')}, subagents’ included. ${sampled ? SAMPLED_NOTE : ''}`}
        >
          {marked(shortTokens(results.tokens), sampled)} tokens
        </span>
      ) : (
        <span className="number small muted">no MCP calls</span>
      )}
      <span className="truncate small muted">{hostName}</span>
      <span className="number small muted">{formatAge(new Date(startedAt).toISOString(), now)}</span>
    </>
  );
}
