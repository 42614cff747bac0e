import type { ConnectionView } from '../../shared/ipc/server-calls';
import { formatCount } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { notify } from './notices';

export function announceToolListChanges(before: ConnectionView[], now: ConnectionView[]): void {
  for (const { session, label, toolListChange: change } of now) {
    const earlier = before.find((connection) => connection.session === session);
    if (!change || !earlier || earlier.toolListChange?.serial === change.serial) continue;
    const parts = (['added', 'removed', 'changed'] as const)
      .filter((kind) => change[kind] > 0)
      .map((kind) => `${formatCount(change[kind])} ${kind}`);
    notify(`The tools of ${revealInline(label)} changed: ${parts.join(', ')}.`);
  }
}
