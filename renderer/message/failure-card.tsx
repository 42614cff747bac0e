import { Pencil, Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { UNPINNED_SDK } from '../../shared/measure/known-causes';
import type { Failure } from '../../shared/measure/report';
import { asksForSignIn } from '../../shared/protocol/unauthorized';
import type { ConnectionView } from '../../shared/servers/connection-view';
import { defaultLabel } from '../../shared/servers/label';
import { withSdkPin } from '../../shared/servers/sdk-pin';
import { revealInvisible } from '../../shared/text/invisible';
import { Callout } from '../../shared/views/parts';
import { launch } from '../state/actions';
import { useConnection } from '../state/library';
import { showView, type LaunchDraft } from '../state/navigation';
import { Button } from '../ui/button';
import { attempt } from '../ui/notices';
import { SignInCard } from './sign-in-card';

export function FailureCard({ session, failure }: { session: string; failure: Failure }): ReactNode {
  const connection = useConnection(session);
  const edit = connection && connection.spec.kind !== 'demo' && (
    <Button icon={Pencil} onClick={() => showView({ name: 'start', draft: draftOf(connection) })}>
      Edit the launch
    </Button>
  );
  if (asksForSignIn(failure.reason))
    return (
      <SignInCard session={session} reason={failure.reason}>
        {edit}
      </SignInCard>
    );
  return (
    <Callout tone="failure">
      <div className="row">
        <div className="grow">
          <strong>{revealInvisible(failure.reason)}</strong>
          {failure.hint && <p>{revealInvisible(failure.hint)}</p>}
        </div>
        {connection && failure.hint === UNPINNED_SDK.hint && <RetryWithPin connection={connection} />}
        {edit}
      </div>
    </Callout>
  );
}

/** A name that came from the command should follow its correction. */
function draftOf({ id, spec, label, saved }: ConnectionView): LaunchDraft {
  return { spec, label: label === defaultLabel(spec) ? '' : label, replaces: saved, edits: id };
}

function RetryWithPin({ connection: { spec, label, saved } }: { connection: ConnectionView }): ReactNode {
  const command = spec.kind === 'stdio' && withSdkPin(spec.command);
  if (!command) return null;
  return (
    <Button
      look="primary"
      icon={Pin}
      onClick={() => attempt(launch({ ...spec, command }, saved ?? label, saved !== undefined, saved))}
    >
      Retry with the pin
    </Button>
  );
}
