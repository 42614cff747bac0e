import type { ReactNode } from 'react';
import { revealInline } from '../../shared/text/invisible';
import { showView } from '../state/navigation';
import { StateBadge } from './marks';
import { useToolStates } from './use-checks';

/** Whether a model picked this tool in the server's newest check. */
export function ToolState({ label, tool }: { label: string; tool: string }): ReactNode {
  const { check, states } = useToolStates(label);
  const state = states.get(tool);
  if (!check || !state) return null;
  return (
    <button className="row small muted" onClick={() => showView({ name: 'checks', check: check.id })}>
      <StateBadge state={state} /> <span className="link">with {revealInline(check.model)}</span>
    </button>
  );
}
