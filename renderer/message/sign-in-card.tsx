import { KeyRound, LogIn, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SignInNeed } from '../../shared/protocol/unauthorized';
import { revealInline } from '../../shared/text/invisible';
import { askToSignIn, reconnect, useSignInStatus } from '../state/sign-in';
import { Button } from '../ui/button';
import { attempt } from '../ui/notices';
import './message.css';

interface SignInCardProps {
  session: string;
  /** What the session's recording says, if it ended for this. */
  reason?: string;
  /** In place of connecting again, for a job that starts its own copy of the server. */
  onSignedIn?: () => void;
  /** Other ways on. */
  children?: ReactNode;
}

type Wording = [title: string, detail: string];

const SIGNED_IN_SINCE: Wording = ['This server wanted a sign-in', 'You have one now, so connect again.'];

/** Of a session that this window did not launch, only the words are left. */
function scopeNeedIn(reason = '', granted: string[] = []): SignInNeed | undefined {
  const scope = /the token lacks the scope "([^"]+)"/.exec(reason)?.[1];
  return scope?.split(' ').some((one) => !granted.includes(one)) ? { reason: 'scope', scope } : undefined;
}

function wordingOf(need: SignInNeed | undefined, granted: string[] = []): Wording {
  if (need?.reason === 'scope') {
    const lacking = need.scope
      ?.split(' ')
      .filter((scope) => !granted.includes(scope))
      .join(' ');
    const scope = lacking ? `the scope “${revealInline(lacking)}”` : 'a wider scope';
    return [
      'The server wants more access for this',
      `It needs ${scope}. Sign in again to add it to what you have.`,
    ];
  }
  if (need?.reason === 'rejected')
    return ['Your sign-in has expired', 'The server no longer accepts it. Sign in again to go on.'];
  return ['This server wants you to sign in', 'Weighbridge connects again as soon as you have.'];
}

/** Wanting a sign-in is no fault of a server, so it is not shown as one. */
export function SignInCard({ session, reason, onSignedIn, children }: SignInCardProps): ReactNode {
  const status = useSignInStatus(session);
  const need = status?.need ?? scopeNeedIn(reason, status?.signIn?.scopes);
  const mayConnect = !onSignedIn && Boolean(status?.signIn) && (!need || need.reason === 'missing');
  const [title, detail] = mayConnect ? SIGNED_IN_SINCE : wordingOf(need, status?.signIn?.scopes);
  async function signIn(): Promise<void> {
    if (!(await askToSignIn({ session, scope: need?.scope }))) return;
    if (onSignedIn) onSignedIn();
    else await reconnect(session);
  }
  return (
    <section className="sign-in-card" aria-label="Sign-in">
      <KeyRound />
      <div className="grow">
        <strong>{title}</strong>
        <p className="muted prose">{detail}</p>
        {reason && <p className="small muted prose">{revealInline(reason.split('\n')[0]!)}</p>}
      </div>
      {children}
      <Button look={mayConnect ? 'plain' : 'primary'} icon={LogIn} onClick={() => attempt(signIn())}>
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
