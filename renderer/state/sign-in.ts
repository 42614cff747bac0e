import { useEffect } from 'react';
import { create } from 'zustand';
import type { ShownSignIn, SignInStatus, SignInTarget } from '../../shared/ipc/sign-in-procedures';
import type { SignInNeed } from '../../shared/protocol/unauthorized';
import { revealInline } from '../../shared/text/invisible';
import { bridge } from '../bridge';
import { notify } from '../ui/notices';
import { formatDateTime } from '../ui/time';
import { showConnection } from './actions';
import { connectionOf, useConnection } from './library';
import { useQuery } from './use-query';

/** What the dialog's fields start with. */
interface Suggestions {
  scope?: string;
  clientId?: string;
}

export interface SignInRequest extends Suggestions {
  target: SignInTarget;
  settle: (isSignedIn: boolean) => void;
}

/** Apart from the other dialogs, since it opens on top of them. `serial` goes up when sign-ins may have changed. */
export const useSignIn = create<{ request: SignInRequest | null; serial: number }>(() => ({
  request: null,
  serial: 0,
}));

function outdateSignIns(): void {
  useSignIn.setState(({ serial }) => ({ serial: serial + 1 }));
}

/** Opens the dialog, and resolves when it closes: true if the user signed in. */
export function askToSignIn({ scope, clientId, ...target }: SignInTarget & Suggestions): Promise<boolean> {
  useSignIn.getState().request?.settle(false);
  return new Promise((resolve) => {
    const request: SignInRequest = {
      target,
      scope,
      clientId,
      settle(isSignedIn) {
        if (useSignIn.getState().request === request) useSignIn.setState({ request: null });
        outdateSignIns();
        resolve(isSignedIn);
      },
    };
    useSignIn.setState({ request });
  });
}

export async function signInAndReconnect(session: string): Promise<void> {
  if (await askToSignIn({ session })) await reconnect(session);
}

/** The window follows a restart by itself, wherever the user is. */
export async function reconnect(session: string): Promise<void> {
  const known = connectionOf(session);
  if (known) await bridge.restartServer({ connection: known.id });
  else showConnection(await bridge.connectAgain({ session }));
}

export async function signOut({ id, server }: ShownSignIn): Promise<void> {
  const { problem } = await bridge.signOut({ id }).finally(outdateSignIns);
  if (problem === undefined) notify(`Signed out of ${server}`);
  else
    notify(`Signed out of ${server}. Its tokens are deleted here, but were not revoked. ${problem}`, 'error');
}

export function describeSignIn({ issuer, scopes, since }: ShownSignIn): string {
  const scope = scopes.length > 0 ? ` · scope ${scopes.join(' ')}` : '';
  return revealInline(`At ${issuer} · since ${formatDateTime(since)}${scope}`);
}

/** `login` and `logout` run in a terminal, so sign-ins are read again whenever the user comes back. */
export function useSignInSerial(): number {
  useEffect(() => {
    window.addEventListener('focus', outdateSignIns);
    return () => window.removeEventListener('focus', outdateSignIns);
  }, []);
  return useSignIn(({ serial }) => serial);
}

/** Of a session's server. Undefined until it is known, and for one that cannot be signed in to. */
export function useSignInStatus(session: string | null): SignInStatus | undefined {
  const connection = useConnection(session ?? undefined);
  const { data, loading } = useQuery(
    'getSignInStatus',
    session === null ? null : { target: { session } },
    300,
    [useSignInSerial(), connection?.phase, connection?.pending.length],
  );
  return loading ? undefined : data;
}

/** What the server of a session that this window launched has refused it for. */
export function useSignInNeed(session: string | undefined): SignInNeed | undefined {
  const connection = useConnection(session);
  return useSignInStatus(connection?.spec.kind === 'http' ? connection.session : null)?.need ?? undefined;
}
