import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { create } from 'zustand';
import { messageOf } from '../../../shared/errors';
import {
  MAX_COLUMNS,
  type Page,
  type Place,
  type ReaderRow,
  type Spot,
  type Target,
  type View,
} from '../../../shared/views/reader/view';
import { attempt } from '../../ui/notices';
import { useVirtualRows, type VirtualRows } from '../../ui/use-virtual-rows';

export interface ReaderSource {
  page: (view: View, start: number, count: number) => Promise<Page | null>;
  locate: (view: View, target: Target) => Promise<Place | null>;
  value: (id: string | null) => Promise<string | null>;
}

export const ROW_HEIGHT = 19;
/** Of JetBrains Mono at 12px. */
const COLUMN_WIDTH = 7.2;
/** What a row gives to its fold mark and its size. */
const MARGINS_WIDTH = 92;
/** Rows are asked for in steps of this many, with one step to spare on either side. */
const STEP = 30;
const TYPING_MS = 120;

/** One choice for the whole window. */
export const useLook = create(() => ({ plain: false, wrap: true }));

/** The last reader's size, which the next one assumes until it is measured. */
const useRoom = create(() => ({ width: 330, height: 260 }));

export interface ReaderState {
  view: View;
  /** Null if there is nothing to read, and undefined until that is known. */
  page: Page | null | undefined;
  error: string | undefined;
  /** The page belongs to the present query. */
  isCounted: boolean;
  rows: VirtualRows;
  cursor: number;
  moveTo: (position: number) => void;
  fold: (id: string, how: View['folds'][string]) => void;
  foldAll: (folded: boolean) => void;
  search: (query: string) => void;
  step: (by: number) => void;
  goTo: (target: Target) => void;
}

/**
 * Asks for the rows around those in view: one request at a time, and only the newest that waits.
 * It asks before the page is painted, so as to reach the worker ahead of the slower questions about a large result.
 */
function usePage(
  source: ReaderSource,
  view: View,
  start: number,
  count: number,
  onAnswer: (answer: Answer) => void,
): void {
  const queue = useRef<{ isBusy: boolean; next?: () => Promise<Answer> }>({ isBusy: false });
  useLayoutEffect(() => {
    const waiting = queue.current;
    waiting.next = () =>
      source.page(view, start, count).then(
        (page) => ({ page, view }),
        (error: unknown) => ({ error: messageOf(error) }),
      );
    async function drain(): Promise<void> {
      waiting.isBusy = true;
      for (let ask; (ask = waiting.next);) {
        waiting.next = undefined;
        onAnswer(await ask());
      }
      waiting.isBusy = false;
    }
    if (!waiting.isBusy) void drain();
    return () => (waiting.next = undefined);
  }, [source, view, start, count, onAnswer]);
}

/** A row that should stay as far from the top as it was. */
interface Anchor {
  spot: Spot;
  above: number;
  isChosen: boolean;
}

interface Answer {
  page?: Page | null;
  view?: View;
  error?: string;
}

/** What is open, found and chosen in one result, and the rows that this puts in view. */
export function useReader(source: ReaderSource, host: string | null): ReaderState {
  const { plain, wrap } = useLook();
  const [own, setOwn] = useState({ folded: false, folds: {}, query: '', match: 0 });
  const [{ page, view: shown, error }, setAnswer] = useState<Answer>({});
  const [size, setSize] = useState(useRoom.getState);
  const [cursor, setCursor] = useState(-1);
  const [landing, setLanding] = useState<{ position: number; folds: View['folds']; above?: number }>();
  const rows = useVirtualRows(page?.total ?? 0, ROW_HEIGHT);
  const { scroller } = rows;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width, height } = entry!.contentRect;
      if (width === 0) return;
      setSize({ width, height });
      useRoom.setState({ width, height });
    });
    observer.observe(scroller.current!);
    return () => observer.disconnect();
  }, [scroller]);

  const gutter = page?.numbered ? String(page.numbered).length + 1 : 0;
  const fitting = Math.floor((size.width - MARGINS_WIDTH) / COLUMN_WIDTH) - gutter;
  const columns = wrap ? Math.max(1, Math.min(fitting, MAX_COLUMNS)) : MAX_COLUMNS;
  const imageRows = page?.groups.some(({ type }) => type === 'image' || type === 'resource')
    ? Math.max(5, Math.min(30, Math.floor(size.height / ROW_HEIGHT) - 2))
    : 8;
  const view = useMemo(
    () => ({ ...own, plain, columns, imageRows, host }),
    [own, plain, columns, imageRows, host],
  );
  const start = Math.max(0, Math.floor(rows.first / STEP) - 1) * STEP;
  const count = (Math.ceil(rows.end / STEP) + 1) * STEP - start;
  usePage(source, view, start, Math.max(count, 2 * STEP), setAnswer);

  if (page && shown === view && own.match >= page.matches && own.match > 0) setOwn({ ...own, match: 0 });

  // Held until the new rows have come, since a drag changes the width again before they do.
  const anchor = useRef<Anchor>(null);
  const latest = useRef({ view, journey: 0 });
  useEffect(() => {
    latest.current.view = view;
  });

  async function travel(target: Target, from: View, stay?: Anchor): Promise<void> {
    const journey = ++latest.current.journey;
    const place = await source.locate(from, target);
    if (!stay) anchor.current = null;
    if (!place || journey !== latest.current.journey) return;
    const folds = { ...from.folds, ...Object.fromEntries(place.open.map((id) => [id, 'open' as const])) };
    setOwn((old) => ({ ...old, folds }));
    setLanding({
      position: place.position,
      folds,
      above: stay?.above ?? (typeof target === 'object' ? 0 : undefined),
    });
    setCursor(target === 'match' || stay?.isChosen ? place.position : -1);
  }
  const goTo = (target: Target): void => attempt(travel(target, latest.current.view));

  // The list is scrolled only once it has the rows that were opened on the way.
  const landsAt = landing?.folds === shown?.folds ? landing : undefined;
  useLayoutEffect(() => {
    if (!landsAt) return;
    anchor.current = null;
    const { position, above } = landsAt;
    const fit = Math.floor(scroller.current!.clientHeight / ROW_HEIGHT);
    if (above === undefined && position > rows.first && position < rows.end - 2) return;
    const top = Math.max(0, position - Math.min(above ?? fit >> 1, fit - 1));
    rows.reveal(top + fit);
    rows.reveal(top);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- Once for each landing, and not as the user scrolls.
  }, [landsAt]);

  // When the rows are broken anew, the one that was being read stays where it is.
  useEffect(() => {
    const rowAt = (position: number): ReaderRow | undefined => page?.rows[position - page.start];
    const isChosen = cursor >= rows.first && rowAt(cursor) !== undefined;
    const position = isChosen ? cursor : rows.first;
    const spot = (position > 0 || cursor >= 0) && rowAt(position)?.spot;
    if (spot) anchor.current ??= { spot, above: position - rows.first, isChosen };
    if (anchor.current) attempt(travel(anchor.current.spot, view, anchor.current));
    // eslint-disable-next-line react-hooks/exhaustive-deps -- It needs the rows from before the change.
  }, [plain, columns]);

  // The hosts' rows come late and take room, which must not push the chosen row out of sight.
  const lastHeight = useRef(0);
  useEffect(() => {
    const wasInView = cursor >= rows.first && cursor <= rows.first + lastHeight.current / ROW_HEIGHT;
    if (wasInView && !anchor.current) rows.reveal(cursor);
    lastHeight.current = size.height;
    // eslint-disable-next-line react-hooks/exhaustive-deps -- Not as the user scrolls.
  }, [size.height]);

  // Unwrapped, a match may lie far to the right. Its row may come some time after the landing.
  const shownSideways = useRef(landsAt);
  useEffect(() => {
    if (wrap || shownSideways.current === landsAt) return;
    const mark = scroller.current!.querySelector('[aria-selected=true] [data-match=current]');
    mark?.scrollIntoView({ block: 'nearest', inline: 'center' });
    if (mark) shownSideways.current = landsAt;
  });

  const isReady = page !== undefined;
  useEffect(() => {
    if (!isReady || (!own.query && !host)) return;
    const timer = setTimeout(() => goTo(own.query ? 'match' : 'cut'), own.match ? 0 : TYPING_MS);
    return () => clearTimeout(timer);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `goTo` reads the newest view itself.
  }, [isReady, own.query, own.match, host]);

  return {
    view,
    page,
    error,
    isCounted: shown?.query === own.query,
    rows,
    cursor: Math.min(cursor, (page?.total ?? 0) - 1),
    moveTo(position) {
      setCursor(position);
      if (position >= 0) rows.reveal(position);
    },
    fold(id, how) {
      const others = Object.entries(own.folds).filter(
        ([other]) => how !== 'deep' || !other.startsWith(`${id}.`),
      );
      setOwn({ ...own, folds: { ...Object.fromEntries(others), [id]: how } });
    },
    foldAll(folded) {
      setOwn({ ...own, folded, folds: {} });
      setCursor(-1);
      rows.reveal(0);
    },
    search: (query) => setOwn({ ...own, query, match: 0 }),
    step(by) {
      const matches = page?.matches ?? 0;
      if (matches > 1) setOwn({ ...own, match: (own.match + by + matches) % matches });
      else goTo('match');
    },
    goTo,
  };
}
