// What Overview last opened with. The window shows it, marked as such, while a long history is worked out anew.
import { existsSync } from 'node:fs';
import { FIRST_SPAN_MS, type Overview } from '../../shared/overview/overview';
import { dropCache, loadCache, saveCache } from '../files/cache-file';
import { historyFolder } from '../transcripts/history-store';
import type { OverviewRequest } from './overview-builder';

/** Fewer sessions and conversations are worked out at once. */
const SLOW_FROM = 200;
/** A live session changes the figures several times a second. */
const SAVE_PAUSE_MS = 10_000;

let savedAt = -Infinity;

export async function lastOverview(): Promise<Overview | null> {
  const [json] = await loadCache('overview');
  return json === undefined ? null : (JSON.parse(json) as Overview);
}

export function rememberOverview({ sinceMs, hosts, project }: OverviewRequest, overview: Overview): void {
  const { disk, history } = overview;
  if (sinceMs !== FIRST_SPAN_MS || hosts || project || history.partial) return;
  // Figures that were erased while these were being worked out must not come back.
  const isErased = history.conversations > 0 && !existsSync(historyFolder());
  if (disk.sessions + history.conversations < SLOW_FROM || isErased) return void dropCache('overview');
  if (performance.now() - savedAt < SAVE_PAUSE_MS) return;
  savedAt = performance.now();
  void saveCache('overview', [JSON.stringify(overview)]);
}
