import { create } from 'zustand';
import { showTab } from './navigation';

export type ToolScope = 'all' | 'uncalled' | 'flagged';

/** Kept by the server's label, so that the next run of it opens as this one was left. */
interface Bench {
  tool: string | null;
  /** The session whose heaviest result stays open as results come in, until a tool is chosen. */
  follows?: string;
  scope: ToolScope;
  /** The text in each tool's editor. */
  drafts: ReadonlyMap<string, string>;
}

const EMPTY: Bench = { tool: null, scope: 'all', drafts: new Map() };

const useBenches = create<{ benches: ReadonlyMap<string, Bench> }>(() => ({ benches: new Map() }));

export function useBench(label: string): Bench {
  return useBenches(({ benches }) => benches.get(label) ?? EMPTY);
}

export function updateBench(label: string, change: Partial<Bench>): void {
  if ('tool' in change) change = { follows: undefined, ...change };
  useBenches.setState(({ benches }) => ({
    benches: new Map(benches).set(label, { ...(benches.get(label) ?? EMPTY), ...change }),
  }));
}

export function setDraft(label: string, tool: string, text: string): void {
  updateBench(label, { drafts: new Map(useBenches.getState().benches.get(label)?.drafts).set(tool, text) });
}

export function showTools(label: string, scope: ToolScope, tool: string | null = null): void {
  updateBench(label, { scope, tool });
  showTab('tools');
}

export function showHeaviest(label: string, session: string): void {
  updateBench(label, { scope: 'all', follows: session });
  showTab('tools');
}

/** Leaves alone what the user has typed. */
export function suggestDraft(label: string, tool: string, text: string): void {
  if (!useBenches.getState().benches.get(label)?.drafts.has(tool)) setDraft(label, tool, text);
}
