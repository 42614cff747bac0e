import { GitCompareArrows, LayoutList, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { showView, useNavigation, type View } from '../state/navigation';

const PLACES: { view: View; icon: LucideIcon; name: string }[] = [
  { view: { name: 'overview' }, icon: LayoutList, name: 'Overview' },
  { view: { name: 'compare' }, icon: GitCompareArrows, name: 'Compare' },
];

/** The views that are about more than one session. */
export function Places(): ReactNode {
  const shown = useNavigation(({ view }) => view.name);
  return (
    <div className="places">
      {PLACES.map(({ view, icon: Icon, name }) => (
        <button
          key={name}
          className="sidebar-item row"
          aria-current={view.name === shown}
          onClick={() => view.name !== shown && showView(view)}
        >
          <Icon className="muted" /> {name}
        </button>
      ))}
    </div>
  );
}
