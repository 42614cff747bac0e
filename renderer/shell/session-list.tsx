import { FolderOpen } from 'lucide-react';
import {
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { revealInline } from '../../shared/text/invisible';
import { openFile } from '../state/actions';
import { isInCensus } from '../state/census';
import { useLibrary } from '../state/library';
import { showSession, useNavigation } from '../state/navigation';
import { startNaming, useSessionNames } from '../state/session-names';
import { IconButton } from '../ui/button';
import { SearchField } from '../ui/field';
import { attempt } from '../ui/notices';
import { useNow } from '../ui/time';
import { positionAfterKey, useVirtualRows } from '../ui/use-virtual-rows';
import { groupSessions, isStop, keyOfGroup, keyOfSession, rowsOf, type SidebarRow } from './session-groups';
import { GroupHeading, SessionItem } from './session-rows';

const ROW_HEIGHT = 36;
/** So few need no folding to be seen. */
const FEW_SESSIONS = 8;

/** Whether each group is open, where that has been chosen. */
type Choices = ReadonlyMap<string, boolean>;

export function SessionList(): ReactNode {
  const loaded = useLibrary((state) => state.sessions);
  const shown = useNavigation(({ view }) => (view.name === 'session' ? view.session : null));
  const sessions = useMemo(
    () => loaded?.filter((session) => !isInCensus(session) || session.id === shown) ?? [],
    [loaded, shown],
  );
  const [search, setSearch] = useState('');
  // A search opens every group, and leaves them as they were when it ends.
  const [choices, setChoices] = useState<Choices>(new Map());
  const [searchChoices, setSearchChoices] = useState<Choices>(new Map());
  /** The row that the keys move from. */
  const [cursor, setCursor] = useState<string>();
  const isSearching = search.trim() !== '';
  const chosen = isSearching ? searchChoices : choices;
  const opensUnasked = isSearching || sessions.length <= FEW_SESSIONS;

  const names = useSessionNames((state) => state.names);
  const groups = useMemo(() => groupSessions(sessions, search, names), [sessions, search, names]);
  const rows = useMemo(
    () => rowsOf(groups, (label) => chosen.get(label) ?? opensUnasked),
    [groups, chosen, opensUnasked],
  );
  const list = useVirtualRows(rows.length, ROW_HEIGHT);
  const field = useRef<HTMLInputElement>(null);
  const now = useNow();

  const shownSession = sessions.find(({ id }) => id === shown);
  const [followed, setFollowed] = useState<string>();
  if (shownSession?.id !== followed) {
    setFollowed(shownSession?.id);
    if (shownSession) {
      setCursor(keyOfSession(shownSession.id));
      setChoices(new Map(choices).set(shownSession.label, true));
      // One that was just launched or opened must not be hidden.
      if (!rows.some(({ session }) => session === shownSession)) setSearch('');
    }
  }

  const position = rows.findIndex(({ key }) => key === cursor);
  const isListed = position >= 0;
  // Not as its position changes, or other sessions' arrival would pull the list back.
  const revealCursor = useEffectEvent(() => {
    if (position > 0 && !isStop(rows[position - 1]!)) list.reveal(position - 1);
    list.reveal(position);
  });
  useEffect(() => {
    if (isListed) revealCursor();
  }, [cursor, isListed]);

  const goTo = ({ key, session }: SidebarRow): void => {
    setCursor(key);
    if (session) showSession(session.id);
  };
  const toggle = ({ group, isFolded }: SidebarRow): void => {
    (isSearching ? setSearchChoices : setChoices)(new Map(chosen).set(group.label, isFolded));
    const holdsShown = isFolded && shownSession?.label === group.label;
    setCursor(holdsShown ? keyOfSession(shownSession.id) : keyOfGroup(group.label));
  };
  const changeSearch = (text: string): void => {
    setSearch(text);
    setSearchChoices(new Map());
    list.reveal(0);
  };

  const onListKey = (event: KeyboardEvent): void => {
    const { key } = event;
    const row = rows[position];
    const togglesBy = row?.isFolded ? ['ArrowRight', 'Enter', ' '] : ['ArrowLeft'];
    const next = stopAfterKey(key, rows, position);
    if (key === '/') field.current?.focus();
    else if (key === 'Escape' && isSearching) changeSearch('');
    else if (row && togglesBy.includes(key)) toggle(row);
    else if (row?.session && key === 'Enter') goTo(row);
    else if (next) goTo(next);
    else return;
    event.preventDefault();
  };
  const onSearchKey = (event: KeyboardEvent): void => {
    const first = rows.find(isStop);
    if (event.key === 'Escape') changeSearch('');
    if (!first || (event.key !== 'ArrowDown' && event.key !== 'Enter')) return;
    event.preventDefault();
    goTo(first);
    list.scroller.current!.focus();
  };

  const renderRow = (row: SidebarRow, at: number): ReactNode => {
    const { key, group, session, isFolded } = row;
    const common = {
      id: key,
      style: { top: list.topOf(at), height: ROW_HEIGHT - 1 },
      'data-cursor': key === cursor || undefined,
    };
    return session ? (
      <SessionItem
        key={key}
        {...common}
        session={session}
        now={now}
        isShown={session.id === shown}
        onClick={() => goTo(row)}
        onDoubleClick={() => startNaming(session.id)}
      />
    ) : (
      <GroupHeading
        key={key}
        {...common}
        group={group}
        isFolded={isFolded}
        aria-current={isFolded && shownSession?.label === group.label}
        onClick={() => toggle(row)}
      />
    );
  };

  const visible = rows.slice(list.first, list.end).map((row, index) => ({ row, at: list.first + index }));
  return (
    <>
      <div className="sidebar-heading">
        {sessions.length === 0 ? (
          <h2 className="eyebrow">Sessions</h2>
        ) : (
          <SearchField
            ref={field}
            label="Search sessions"
            placeholder="Search"
            title="By server, name, host or day (2026-12-31), or for live or failed"
            value={search}
            onChange={changeSearch}
            onKeyDown={onSearchKey}
          />
        )}
        <IconButton
          icon={FolderOpen}
          label="Open a recording or a baseline"
          onClick={() => attempt(openFile())}
        />
      </div>
      {loaded && rows.length === 0 && (
        <p className="sidebar-note muted small">
          {sessions.length > 0
            ? 'No session matches. Search by server, name, host or day, or for live or failed.'
            : 'Each run of a server is recorded, and listed here.'}
        </p>
      )}
      <div
        ref={list.scroller}
        className="scroll session-list"
        role="listbox"
        aria-label="Sessions"
        aria-activedescendant={
          visible.some(({ row }) => row.key === cursor && isStop(row)) ? cursor : undefined
        }
        data-sessions={sessions.length}
        tabIndex={0}
        onScroll={list.onScroll}
        onKeyDown={onListKey}
      >
        <div style={{ height: list.height }}>
          {[...new Set(visible.map(({ row }) => row.group.label))].map((label) => (
            <div key={label} role="group" aria-label={`Sessions of ${revealInline(label)}`}>
              {visible.map(({ row, at }) => row.group.label === label && renderRow(row, at))}
            </div>
          ))}
        </div>
      </div>
    </>
  );
}

/** An open group's heading is passed over, in the direction of travel. */
function stopAfterKey(key: string, rows: SidebarRow[], position: number): SidebarRow | undefined {
  const next = positionAfterKey(key, position, rows.length);
  if (next === undefined) return undefined;
  if (isStop(rows[next]!)) return rows[next];
  return next < position && next > 0 ? rows[next - 1] : rows[next + 1];
}
