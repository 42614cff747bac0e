import type { ReactNode } from 'react';
import { asksForSignIn } from '../../shared/protocol/unauthorized';
import type { ConnectionView } from '../../shared/servers/connection-view';
import { revealInvisible } from '../../shared/text/invisible';
import { Callout } from '../../shared/views/parts';
import { SignInCard } from '../message/sign-in-card';
import { useLibrary } from '../state/library';

interface CheckFailureProps {
  reason: string;
  /** Picks the connection of which the check started a copy. */
  isItsServer: (connection: ConnectionView) => boolean;
  onSignedIn: () => void;
}

/** Why a check did not start, or stopped. */
export function CheckFailure({ reason, isItsServer, onSignedIn }: CheckFailureProps): ReactNode {
  const session = useLibrary(({ connections }) => connections.findLast(isItsServer)?.session);
  if (session !== undefined && asksForSignIn(reason))
    return <SignInCard session={session} reason={reason} onSignedIn={onSignedIn} />;
  return (
    <Callout tone="failure">
      <p className="prose">{revealInvisible(reason)}</p>
    </Callout>
  );
}
