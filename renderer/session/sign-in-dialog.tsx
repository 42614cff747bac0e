import { Check, Copy, ExternalLink, X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import type { SignInProgress } from '../../shared/ipc/sign-in-procedures';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { Callout } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { useSignIn, type SignInRequest } from '../state/sign-in';
import { useQuery } from '../state/use-query';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Spinner } from '../ui/empty-state';
import { Field } from '../ui/field';
import { attempt, notify } from '../ui/notices';
import './session.css';

const NOT_BEGUN: SignInProgress = { steps: [], hasLink: false };
/** These are logged as they begin, and the others as they end. */
const UNDER_WAY = new Set(['browser', 'exchange']);

export function SignInPrompt(): ReactNode {
  const request = useSignIn((state) => state.request);
  return request && <SignInDialog key={JSON.stringify(request.target)} {...request} />;
}

function SignInDialog({ target, settle, ...suggested }: SignInRequest): ReactNode {
  const { data: status, error: unknownServer } = useQuery('getSignInStatus', { target });
  const [clientId, setClientId] = useState(suggested.clientId ?? '');
  const [scope, setScope] = useState(suggested.scope ?? '');
  const [progress, setProgress] = useState(NOT_BEGUN);
  const [isRunning, setRunning] = useState(false);
  const [failure, setFailure] = useState<string>();
  useEffect(() => bridge.on('signInProgress', setProgress), []);

  const issuer = progress.steps.findLast((step) => step.issuer)?.issuer ?? status?.signIn?.issuer;
  const error = failure ?? unknownServer;
  const isWaiting = isRunning && progress.hasLink;

  async function start(): Promise<void> {
    if (isRunning || !status) return;
    setRunning(true);
    setFailure(undefined);
    setProgress(NOT_BEGUN);
    try {
      const options = { clientId: clientId.trim() || undefined, scope: scope.trim() || undefined };
      if (!(await bridge.signIn({ target, ...options }))) return;
      notify(`Signed in to ${status.server}`);
      settle(true);
    } catch (cause) {
      setFailure(messageOf(cause));
    } finally {
      setRunning(false);
    }
  }
  const close = (): void => {
    if (isRunning) attempt(bridge.cancelSignIn({}));
    settle(false);
  };

  return (
    <Dialog
      title={status ? `Sign in to ${revealInline(status.server)}` : 'Sign in'}
      description={
        issuer ? (
          <span className="prose">
            You sign in at <b>{revealInline(issuer)}</b>, in your own browser.
          </span>
        ) : (
          'You sign in with your own browser. Weighbridge never sees your password.'
        )
      }
      onClose={close}
      actions={
        <>
          {isWaiting && (
            <Button
              icon={Copy}
              onClick={() => attempt(bridge.copySignInLink({}).then(() => notify('Copied')))}
            >
              Copy the link
            </Button>
          )}
          {isWaiting && (
            <Button icon={ExternalLink} onClick={() => attempt(bridge.openSignInLink({}))}>
              Open it again
            </Button>
          )}
          <span className="grow" />
          <Button onClick={close}>Cancel</Button>
          <Button
            type="submit"
            form="sign-in"
            look="primary"
            autoFocus
            aria-disabled={isRunning || !status}
            icon={isRunning ? undefined : ExternalLink}
          >
            {isRunning ? 'Signing in…' : failure ? 'Try again' : 'Open the browser'}
          </Button>
        </>
      }
    >
      <form
        id="sign-in"
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void start();
        }}
      >
        <div className="row">
          <Field label="Client id">
            <input
              className="input mono"
              placeholder="Optional"
              spellCheck={false}
              disabled={isRunning}
              value={clientId}
              onChange={(event) => setClientId(event.target.value)}
            />
          </Field>
          <Field label="Scope">
            <input
              className="input mono"
              placeholder="Optional"
              spellCheck={false}
              disabled={isRunning}
              value={scope}
              onChange={(event) => setScope(event.target.value)}
            />
          </Field>
        </div>
        <p className="small muted">
          Left empty, Weighbridge registers itself and asks for the scope that the server names.
          {status?.signIn && ' The scopes that you have are kept.'}
        </p>
      </form>
      {progress.steps.length > 0 && <Steps progress={progress} isRunning={isRunning} />}
      {isWaiting && (
        <Callout tone={progress.browserError ? 'flag' : 'neutral'}>
          {progress.browserError
            ? `${revealInline(progress.browserError)} Copy the link into a browser on this computer.`
            : 'Finish in the browser. If you closed it, or it did not appear, open the link again or copy it.'}
        </Callout>
      )}
      {error !== undefined && (
        <Callout tone="failure">
          <p className="prose">{revealInvisible(error)}</p>
        </Callout>
      )}
    </Dialog>
  );
}

function Steps({
  progress: { steps },
  isRunning,
}: {
  progress: SignInProgress;
  isRunning: boolean;
}): ReactNode {
  const log = useRef<HTMLDivElement>(null);
  useEffect(() => void log.current?.scrollTo(0, log.current.scrollHeight), [steps.length, isRunning]);
  return (
    <div ref={log} className="sign-in-steps small" role="log" aria-label="Steps" tabIndex={0}>
      {steps.map(({ kind, text }, index) => (
        <p key={index}>
          {index < steps.length - 1 || !UNDER_WAY.has(kind) ? <Check /> : isRunning ? <Spinner /> : <X />}
          <span className="prose">{revealInline(text)}</span>
        </p>
      ))}
    </div>
  );
}
