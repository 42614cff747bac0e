import { create } from 'zustand';
import { showFrame } from '../state/frame-selection';

export type DetailTab = 'result' | 'anatomy' | 'message' | 'pair' | 'raw';

/** The tab that the user chose last. A frame that lacks it opens on its first. */
export const useDetailTab = create<DetailTab>(() => 'result');

export function chooseDetailTab(tab: DetailTab): void {
  useDetailTab.setState(tab, true);
}

export function showAnatomy(session: string, row: number): void {
  chooseDetailTab('anatomy');
  showFrame(session, row);
}
