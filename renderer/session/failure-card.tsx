import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Failure } from '../../shared/measure/report';
import { revealInvisible } from '../../shared/text/invisible';
import { useConnection } from '../state/library';
import { showView } from '../state/navigation';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';

export function FailureCard({ session, failure }: { session: string; failure: Failure }): ReactNode {
  const connection = useConnection(session);
  return (
    <Callout tone="failure">
      <div className="row">
        <div className="grow">
          <strong>{revealInvisible(failure.reason)}</strong>
          {failure.hint && <p>{revealInvisible(failure.hint)}</p>}
        </div>
        {connection && connection.spec.kind !== 'demo' && (
          <Button
            icon={Pencil}
            onClick={() =>
              showView({ name: 'start', draft: { spec: connection.spec, label: connection.label } })
            }
          >
            Edit the launch
          </Button>
        )}
      </div>
    </Callout>
  );
}
