import { create } from 'zustand';
import type { RowQuery } from '../../shared/filter/terms';
import { showSession } from './navigation';

interface FrameSelection {
  query: RowQuery;
  row: number | null;
}

const NOTHING: FrameSelection = { query: { filter: '' }, row: null };

const useSelections = create<Record<string, FrameSelection>>(() => ({}));

export function useFrameSelection(session: string): FrameSelection {
  return useSelections((selections) => selections[session] ?? NOTHING);
}

export function updateFrameSelection(session: string, change: Partial<FrameSelection>): void {
  useSelections.setState((selections) => ({ [session]: { ...(selections[session] ?? NOTHING), ...change } }));
}

/** A restart keeps the filter and the order. Row numbers mean nothing in the new session. */
export function carryQueryOver(from: string, to: string): void {
  const selection = useSelections.getState()[from];
  if (selection) updateFrameSelection(to, { query: { ...selection.query, cancelled: undefined } });
}

/** Opens a frame from anywhere, without a filter that could hide it. */
export function showFrame(session: string, row: number): void {
  updateFrameSelection(session, { ...NOTHING, row });
  showSession(session, 'frames');
}

export function showFrames(session: string, filter: string): void {
  updateFrameSelection(session, { query: { filter }, row: null });
  showSession(session, 'frames');
}

export type DetailTab = 'result' | 'anatomy' | 'message' | 'pair' | 'raw' | 'http';

/** The tab that the user chose last. A frame that lacks it opens on its first. */
export const useDetailTab = create<DetailTab>(() => 'result');

export function chooseDetailTab(tab: DetailTab): void {
  useDetailTab.setState(tab, true);
}

export function showAnatomy(session: string, row: number): void {
  chooseDetailTab('anatomy');
  showFrame(session, row);
}
