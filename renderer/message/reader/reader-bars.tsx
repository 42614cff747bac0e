import {
  Braces,
  ChevronDown,
  ChevronsDownUp,
  ChevronsUpDown,
  ChevronUp,
  Copy,
  Maximize2,
  Minimize2,
  Search,
  WrapText,
} from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { formatBytes, formatCount } from '../../../shared/text/format';
import { revealInline } from '../../../shared/text/invisible';
import { LinkButton } from '../../../shared/views/parts';
import type { ReaderRow } from '../../../shared/views/reader/view';
import { IconButton } from '../../ui/button';
import { describeShare } from './reader-row';
import { useLook, type ReaderState } from './use-reader';

const MAX_GROUPS = 6;

export interface ReaderActions {
  toggleTree: () => void;
  toggleWrap: () => void;
  toggleMaximised: () => void;
  copyAll: () => void;
  copyValue: () => void;
  copyPath: () => void;
}

interface BarProps {
  state: ReaderState;
  actions: ReaderActions;
}

function SearchBox({ state }: { state: ReaderState }): ReactNode {
  const { view, page, isCounted, search, step, rows } = state;
  const matches = page?.matches ?? 0;
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && !event.ctrlKey && !event.metaKey) step(event.shiftKey ? -1 : 1);
    else if (event.key === 'ArrowDown') rows.scroller.current?.focus();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
  return (
    <div className="reader-search">
      <Search />
      <input
        aria-label="Search the result"
        title="Search the whole result (/)"
        placeholder="Search"
        spellCheck={false}
        maxLength={500}
        value={view.query}
        onChange={(event) => search(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {view.query && (
        <>
          <output className="small muted number" aria-label="Matches">
            {!isCounted ? '…' : matches ? `${formatCount(view.match + 1)}/${formatCount(matches)}` : 'none'}
          </output>
          <IconButton
            icon={ChevronUp}
            label="Previous match (Shift+Enter)"
            disabled={!matches}
            onClick={() => step(-1)}
          />
          <IconButton
            icon={ChevronDown}
            label="Next match (Enter)"
            disabled={!matches}
            onClick={() => step(1)}
          />
        </>
      )}
    </div>
  );
}

export function Toolbar({ state, actions, isMaximised }: BarProps & { isMaximised: boolean }): ReactNode {
  const { plain, wrap } = useLook();
  const { folded } = state.view;
  return (
    <div className="reader-toolbar">
      <SearchBox state={state} />
      <IconButton
        icon={Braces}
        label="JSON as a tree (T)"
        aria-pressed={!plain}
        onClick={actions.toggleTree}
      />
      <IconButton icon={WrapText} label="Wrap lines (W)" aria-pressed={wrap} onClick={actions.toggleWrap} />
      <IconButton
        icon={folded ? ChevronsUpDown : ChevronsDownUp}
        label={folded ? 'Unfold' : 'Fold all'}
        onClick={() => state.foldAll(!folded)}
      />
      <IconButton icon={Copy} label="Copy all" onClick={actions.copyAll} />

      <IconButton
        icon={isMaximised ? Minimize2 : Maximize2}
        label={isMaximised ? 'Back (Esc)' : 'Maximise (M)'}
        onClick={actions.toggleMaximised}
      />
    </div>
  );
}

/** The chosen node, or else what the result is made of. */
export function Footer({
  state: { page, goTo },
  actions,
  chosen,
}: BarProps & { chosen?: ReaderRow }): ReactNode {
  if (!page || (!chosen && page.groups.reduce((sum, { count }) => sum + count, 0) < 2)) return null;
  return (
    <div className="status-bar reader-footer">
      {chosen ? (
        <>
          <span className="grow truncate mono reader-path" title={revealInline(chosen.path)}>
            <bdi>{revealInline(chosen.path)}</bdi>
          </span>
          <span title="Its share of the result">{describeShare(chosen.bytes, page.bytes)}</span>
          <LinkButton title="Copy its value (C)" onClick={actions.copyValue}>
            Copy value
          </LinkButton>
          {chosen.path && (
            <LinkButton title="Copy its path (P)" aria-label="Copy path" onClick={actions.copyPath}>
              path
            </LinkButton>
          )}
        </>
      ) : (
        page.groups.slice(0, MAX_GROUPS).map(({ type, count, bytes, first }) => (
          <button
            key={type}
            type="button"
            className="reader-group"
            title="Go there"
            onClick={() => goTo({ block: first, offset: null })}
          >
            <span className="truncate">
              {count > 1 && `${formatCount(count)} × `}
              {revealInline(type)}
            </span>
            <b>{formatBytes(bytes)}</b>
          </button>
        ))
      )}
    </div>
  );
}
