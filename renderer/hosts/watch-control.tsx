import { Switch } from 'radix-ui';
import type { ReactNode } from 'react';
import type { FoundServer } from '../../shared/hosts/found-servers';
import { revealInline } from '../../shared/text/invisible';
import { openDialog } from '../state/dialogs';

interface WatchControlProps {
  name: string;
  entry: Pick<FoundServer, 'id' | 'watched' | 'managed'>;
}

export function WatchControl({ name, entry: { id, watched, managed } }: WatchControlProps): ReactNode {
  if (managed && !watched) {
    return (
      <span className="small muted" title={managed}>
        Cannot be watched
      </span>
    );
  }
  return (
    <label className="row watch-control muted">
      <Switch.Root
        className="switch"
        aria-label={`Watch ${revealInline(name)}`}
        checked={watched}
        onCheckedChange={(watch) => openDialog({ name: 'watch', ids: [id], watch })}
      >
        <Switch.Thumb />
      </Switch.Root>
      Watch
    </label>
  );
}
