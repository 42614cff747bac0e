import { KeyRound, LogIn, LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SessionReport } from '../../shared/measure/report';
import { Badge } from '../../shared/views/parts';
import { useConnection, type SessionProps } from '../state/library';
import { describeSignIn, signInAndReconnect, signOut, useSignInStatus } from '../state/sign-in';
import { MenuItem } from '../ui/menu';
import { attempt } from '../ui/notices';

const isRemote = ({ header }: SessionReport): boolean => header.transport === 'http';

/** Only while it runs: a past session may have been made without today's sign-in. */
export function SignedInBadge({ session, report }: SessionProps): ReactNode {
  const isReady = useConnection(session)?.phase === 'ready';
  const status = useSignInStatus(isReady && isRemote(report) ? session : null);
  if (!status?.signIn || status.need?.reason === 'rejected') return null;
  return (
    <Badge icon={KeyRound} title={describeSignIn(status.signIn)}>
      signed in
    </Badge>
  );
}

/** Some servers answer anyone, and offer more to those who sign in. */
export function SignInMenuItem({ session, report }: SessionProps): ReactNode {
  const status = useSignInStatus(isRemote(report) ? session : null);
  if (!status) return null;
  const { signIn } = status;
  return signIn ? (
    <MenuItem icon={LogOut} onSelect={() => attempt(signOut(signIn))}>
      Sign out
    </MenuItem>
  ) : (
    <MenuItem icon={LogIn} onSelect={() => attempt(signInAndReconnect(session))}>
      Sign in…
    </MenuItem>
  );
}
