import { CircleAlert, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { revealInvisible } from '../../shared/text/invisible';

interface EmptyStateProps {
  icon: LucideIcon | 'busy';
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, actions }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state">
      {Icon === 'busy' ? <Spinner /> : <Icon />}
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function Spinner(): ReactNode {
  return <LoaderCircle className="spin" />;
}

/** Stands in for an answer that has not come, or has failed. */
export function Awaiting({ what, error }: { what: string; error?: string }): ReactNode {
  if (error === undefined) return <EmptyState icon="busy" title={`Reading ${what}…`} />;
  return (
    <EmptyState icon={CircleAlert} title={`Could not read ${what}`}>
      {revealInvisible(error)}
    </EmptyState>
  );
}
