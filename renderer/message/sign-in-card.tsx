import { KeyRound, LogIn, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SignInStatus } from '../../shared/ipc/sign-in-procedures';
import { revealInline } from '../../shared/text/invisible';
import { reconnect, signInAndReconnect, useSignInStatus } from '../state/sign-in';
import { Button } from '../ui/button';
import { attempt } from '../ui/notices';
import './message.css';

interface SignInCardProps {
  session: string;
  /** What the session's recording says, if it ended for this. */
  reason?: string;
  /** Other ways on. */
  children?: ReactNode;
}

function wordingOf({ need, signIn }: Partial<SignInStatus>): [title: string, detail: string] {
  if (need?.reason === 'scope') {
    const lacking = need.scope
      ?.split(' ')
      .filter((scope) => !signIn?.scopes.includes(scope))
      .join(' ');
    const scope = lacking ? `the scope “${revealInline(lacking)}”` : 'a wider scope';
    return [
      'The server wants more access for this',
      `It needs ${scope}. Sign in again to add it to what you have.`,
    ];
  }
  if (need?.reason === 'rejected')
    return ['Your sign-in has expired', 'The server no longer accepts it. Sign in again to go on.'];
  if (signIn) return ['This server wanted a sign-in', 'You have one now, so connect again.'];
  return ['This server wants you to sign in', 'Weighbridge connects again as soon as you have.'];
}

/** Wanting a sign-in is no fault of a server, so it is not shown as one. */
export function SignInCard({ session, reason, children }: SignInCardProps): ReactNode {
  const status = useSignInStatus(session);
  const { need, signIn } = status ?? {};
  const [title, detail] = wordingOf({ need, signIn });
  const mayConnect = signIn && (!need || need.reason === 'missing');
  return (
    <section className="sign-in-card" aria-label="Sign-in">
      <KeyRound />
      <div className="grow">
        <strong>{title}</strong>
        <p className="muted prose">{detail}</p>
        {reason && <p className="small muted prose">{revealInline(reason.split('\n')[0]!)}</p>}
      </div>
      {children}
      <Button
        look={mayConnect ? 'plain' : 'primary'}
        icon={LogIn}
        onClick={() => attempt(signInAndReconnect(session, need?.scope))}
      >
        Sign in
      </Button>
      {mayConnect && (
        <Button look="primary" icon={RotateCw} onClick={() => attempt(reconnect(session))}>
          Connect
        </Button>
      )}
    </section>
  );
}
