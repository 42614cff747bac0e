import {
  useEffect,
  useId,
  useState,
  type ClipboardEvent,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react';
import type { ReaderRow } from '../../../shared/views/reader/view';
import { copyText } from '../../state/actions';
import { Awaiting } from '../../ui/empty-state';
import { attempt } from '../../ui/notices';
import { positionAfterKey } from '../../ui/use-virtual-rows';
import { Footer, Toolbar, type ReaderActions } from './reader-bars';
import { ImageView, RowView } from './reader-row';
import { ROW_HEIGHT, useLook, useReader, type ReaderSource } from './use-reader';
import './reader.css';

interface ReaderProps {
  label: string;
  source: ReaderSource;
  host?: string;
}

const hasSelection = (): boolean => getSelection()?.isCollapsed === false;

/** Selected rows are copied without their sizes, and a wrapped line as the one line that it is. */
function copySelection(event: ClipboardEvent): void {
  const rows = hasSelection()
    ? getSelection()!.getRangeAt(0).cloneContents().querySelectorAll('.reader-row')
    : [];
  if (rows.length === 0) return;
  const lines = Array.from(rows, (row, at) => {
    const ending = row.hasAttribute('data-wraps') || at === rows.length - 1 ? '' : '\n';
    return (row.querySelector('.reader-text')?.textContent ?? '') + ending;
  });
  event.clipboardData.setData('text/plain', lines.join(''));
  event.preventDefault();
}

/** A result as one document: text as text, JSON as a tree with sizes. Only the rows in view are drawn. */
export function Reader({ label, source, host }: ReaderProps): ReactNode {
  const state = useReader(source, host ?? null);
  const { page, error, view, cursor, moveTo, fold } = state;
  const { scroller, onScroll, height, first, end, topOf } = state.rows;
  const wrap = useLook((look) => look.wrap);
  const id = useId();
  const [isMaximised, setMaximised] = useState(false);

  // The chosen row is remembered while it is scrolled out of the page.
  const [remembered, remember] = useState<ReaderRow>();
  const atCursor = page?.rows[cursor - page.start];
  if (atCursor && atCursor !== remembered) remember(atCursor);
  const chosen = cursor < 0 ? undefined : (atCursor ?? remembered);

  const copy = (node: string | null): void =>
    attempt(source.value(node).then((text) => copyText(text ?? '')));
  const actions: ReaderActions = {
    toggleTree: () => useLook.setState({ plain: !view.plain }),
    toggleWrap: () => useLook.setState({ wrap: !wrap }),
    toggleMaximised() {
      setMaximised(!isMaximised);
      scroller.current?.focus();
    },
    copyAll: () => copy(null),
    copyValue: () => copy(chosen?.id ?? null),
    copyPath: () => chosen && attempt(copyText(chosen.path)),
  };

  function onRowKey(event: KeyboardEvent): void {
    const { key, altKey } = event;
    if ((event.ctrlKey || event.metaKey) && (key !== 'c' || hasSelection())) return;
    const next = positionAfterKey(key, cursor < 0 ? first - 1 : cursor, page?.total ?? 0, end - first - 1);
    const folds = chosen?.isOpen !== undefined;
    const keys: Record<string, (() => void) | false | undefined> = {
      ArrowRight:
        folds &&
        (() => (chosen.isOpen && !altKey ? moveTo(cursor + 1) : fold(chosen.id, altKey ? 'deep' : 'open'))),
      ArrowLeft:
        chosen && (() => (chosen.isOpen ? fold(chosen.id, 'closed') : moveTo(chosen.parent ?? cursor))),
      Enter: folds && (() => fold(chosen.id, chosen.isOpen ? 'closed' : 'open')),
      '*': folds && (() => fold(chosen.id, 'deep')),
      '/': () => event.currentTarget.parentElement!.querySelector('input')!.select(),
      n: () => state.step(1),
      N: () => state.step(-1),
      t: actions.toggleTree,
      w: actions.toggleWrap,
      m: actions.toggleMaximised,
      c: actions.copyValue,
      p: actions.copyPath,
    };
    const action = next === undefined ? keys[key] : () => moveTo(next);
    if (!action) return;
    event.preventDefault();
    action();
  }

  // Heard on the way down, before a dialog around the reader takes it to mean "close".
  useEffect(() => {
    function onEscape(event: globalThis.KeyboardEvent): void {
      const isInside = scroller.current!.parentElement!.contains(event.target as Node);
      if (event.key !== 'Escape' || !(isInside || (isMaximised && event.target === document.body))) return;
      if (view.query && event.target instanceof HTMLInputElement) state.search('');
      else if (isMaximised) setMaximised(false);
      else if (cursor >= 0) moveTo(-1);
      else return;
      event.stopPropagation();
      scroller.current!.focus();
    }
    window.addEventListener('keydown', onEscape, true);
    return () => window.removeEventListener('keydown', onEscape, true);
  });

  function onRowClick(event: MouseEvent, row: ReaderRow, position: number): void {
    if (hasSelection()) return;
    moveTo(position);
    const isOnMark = (event.target as Element).closest('.reader-fold') !== null;
    if (row.isOpen === false || (row.isOpen && (isOnMark || position === cursor)))
      fold(row.id, event.altKey ? 'deep' : row.isOpen ? 'closed' : 'open');
  }

  // A few rows beyond the edges are drawn too, so that scrolling shows no gap.
  const drawn = (page?.rows ?? [])
    .map((row, at) => ({ row, position: page!.start + at }))
    .filter(({ position }) => position >= first - 10 && position < end + 10);
  const images = new Map(drawn.flatMap(({ row }) => (row.image ? [[row.id, row]] : [])));
  const gutter = page?.numbered ? String(page.numbered).length + 1 : 0;
  const style = {
    height,
    '--gutter-width': `${gutter}ch`,
    '--widest': wrap ? 0 : (page?.widest ?? 0) + gutter,
  };
  const isEmpty = !page?.total;
  return (
    <div className="fill reader" data-maximised={isMaximised || undefined} data-find-scope>
      <Toolbar state={state} actions={actions} isMaximised={isMaximised} />
      {error || page === undefined ? (
        <div className="reader-state">
          <Awaiting what="the result" error={error} />
        </div>
      ) : (
        isEmpty && (
          <p className="muted result-note">
            {page ? 'The result has no content.' : 'No whole result is recorded here. Frames shows what is.'}
          </p>
        )
      )}
      <div
        ref={scroller}
        className="scroll reader-rows"
        role={isEmpty ? 'group' : 'tree'}
        aria-label={label}
        aria-activedescendant={
          drawn.some(({ position }) => position === cursor) ? `${id}${cursor}` : undefined
        }
        tabIndex={0}
        onScroll={onScroll}
        onKeyDown={onRowKey}
        onCopy={copySelection}
      >
        <div style={style}>
          {drawn.map(({ row, position }) => (
            <RowView
              key={position}
              id={`${id}${position}`}
              row={row}
              top={topOf(position)}
              wholeBytes={page!.bytes}
              isChosen={position === cursor}
              onClick={(event) => onRowClick(event, row, position)}
            />
          ))}
          {[...images.values()].map((row) => (
            <ImageView
              key={row.id}
              source={source}
              row={row}
              top={topOf(row.image!.position)}
              height={view.imageRows * ROW_HEIGHT}
            />
          ))}
        </div>
      </div>
      <Footer state={state} actions={actions} chosen={chosen} />
    </div>
  );
}
