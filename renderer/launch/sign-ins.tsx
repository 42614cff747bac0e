import { LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { Callout } from '../../shared/views/parts';
import { describeSignIn, signOut, useSignInSerial } from '../state/sign-in';
import { useQuery } from '../state/use-query';
import { Button } from '../ui/button';
import { attempt } from '../ui/notices';

export function SignIns(): ReactNode {
  const { data: signIns = [], error } = useQuery('listSignIns', {}, 100, [useSignInSerial()]);
  if (signIns.length === 0 && error === undefined) return null;
  return (
    <section className="card" aria-label="Sign-ins">
      <h2>Signed in</h2>
      {error !== undefined && <Callout tone="failure">{revealInvisible(error)}</Callout>}
      <ul>
        {signIns.map((signIn) => {
          const server = revealInline(signIn.server);
          return (
            <li key={signIn.id} className="row host-server">
              <div className="grow">
                <p className="truncate">
                  <strong>{server}</strong>
                </p>
                <p className="small muted prose">{describeSignIn(signIn)}</p>
              </div>
              <Button
                icon={LogOut}
                aria-label={`Sign out of ${server}`}
                onClick={() => attempt(signOut(signIn))}
              >
                Sign out
              </Button>
            </li>
          );
        })}
      </ul>
      <p className="small muted">The window, the command line and watched servers share these.</p>
    </section>
  );
}
