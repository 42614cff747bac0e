import {
  ChartScatter,
  GitCompareArrows,
  LayoutList,
  ListChecks,
  MessagesSquare,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { meaningOf } from '../../shared/text/glossary';
import { useCensus } from '../state/census';
import { showView, useNavigation, type View } from '../state/navigation';
import { Spinner } from '../ui/empty-state';

interface Place {
  view: View;
  icon: LucideIcon;
  name: string;
  meaning?: string;
}

const HISTORY: Place[] = [
  { view: { name: 'overview' }, icon: LayoutList, name: 'Overview' },
  { view: { name: 'conversations' }, icon: MessagesSquare, name: 'Conversations' },
];

const JOBS: Place[] = [
  { view: { name: 'compare' }, icon: GitCompareArrows, name: 'Compare' },
  { view: { name: 'census' }, icon: ChartScatter, name: 'Census', meaning: meaningOf('census') },
  { view: { name: 'checks' }, icon: ListChecks, name: 'Checks', meaning: meaningOf('check') },
];

/** The views that are about more than one session: those of the hosts' history go at the top. */
export function Places({
  top = false,
  iconsOnly = false,
}: {
  top?: boolean;
  iconsOnly?: boolean;
}): ReactNode {
  const shown = useNavigation(({ view }) => view.name);
  const comparison = useNavigation((state) => state.comparison);
  const isMeasuring = useCensus(({ running }) => running !== null);
  return (
    <div className={top ? 'places top' : 'places'}>
      {(top ? HISTORY : JOBS).map(({ view, icon: Icon, name, meaning }) => (
        <button
          key={name}
          className={iconsOnly ? 'button quiet icon-only' : 'sidebar-item row'}
          aria-label={name}
          aria-description={iconsOnly ? [name, meaning].filter(Boolean).join(': ') : meaning}
          aria-current={view.name === shown}
          onClick={() =>
            view.name !== shown && showView(view.name === 'compare' ? (comparison ?? view) : view)
          }
        >
          {view.name === 'census' && isMeasuring ? <Spinner /> : <Icon className="muted" />}{' '}
          {!iconsOnly && name}
        </button>
      ))}
    </div>
  );
}
