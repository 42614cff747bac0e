import type { PathNode } from '../../shared/anatomy/path-tree';
import type { AnatomyPart } from '../../shared/anatomy/result-anatomy';
import { revealInline } from '../../shared/text/invisible';

export const PART_NAMES: Record<AnatomyPart, string> = {
  text: 'Text',
  structured: 'structuredContent',
  media: 'Base64 media',
  escaping: 'Escaping',
  envelope: 'Envelope',
};

export function formatShare(bytes: number, total: number): string {
  const percent = (100 * bytes) / total;
  return percent > 0 && percent < 0.05 ? '<0.1%' : `${percent.toFixed(1)}%`;
}

export function labelOf({ path, kind }: PathNode): string {
  if (!path) return kind === 'rest' ? '(rest of the frame)' : '(the frame)';
  return revealInline(path.replace(/^result\./, '')) + (kind === 'rest' ? ' (rest)' : '');
}
