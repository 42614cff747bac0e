import { useState, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import type { SignInOffer } from '../../shared/hosts/found-servers';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { WordDiff } from '../../shared/views/diff';
import { Callout } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { closeDialog } from '../state/dialogs';
import { refreshHostConfigs } from '../state/hosts';
import { askToSignIn } from '../state/sign-in';
import { useQuery } from '../state/use-query';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Awaiting } from '../ui/empty-state';
import { attempt } from '../ui/notices';

export function WatchDialog({ ids, watch }: { ids: string[]; watch: boolean }): ReactNode {
  const [signedIn, setSignedIn] = useState(0);
  const { data: plan, error } = useQuery('planWatch', { ids, watch }, 0, [signedIn]);
  const [outcome, setOutcome] = useState<{ done?: string; error?: string }>({});

  const apply = async (id: string): Promise<void> => {
    setOutcome(
      await bridge.applyWatch({ plan: id }).then(
        (done) => ({ done }),
        (cause: unknown) => ({ error: messageOf(cause) }),
      ),
    );
    await refreshHostConfigs();
  };

  const signIn = async ({ entry, scope, clientId }: SignInOffer): Promise<void> => {
    if (await askToSignIn({ entry, scope, clientId })) setSignedIn((times) => times + 1);
  };

  if (outcome.done) {
    const close = (
      <Button autoFocus look="primary" onClick={closeDialog}>
        Done
      </Button>
    );
    return (
      <Dialog
        key="done"
        title="Now restart the host"
        description={<span className="prose">{revealInvisible(outcome.done)}</span>}
        onClose={closeDialog}
        actions={close}
      />
    );
  }
  return (
    <Dialog
      title={watch ? 'Watch in the host' : 'Stop watching'}
      description={
        watch
          ? 'Weighbridge goes in front of the server, and records even while this window is closed. The file is backed up first.'
          : 'The entry gets its own command or URL back. Everything else in the file stays as it is.'
      }
      onClose={closeDialog}
      actions={
        <>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button
            look="primary"
            disabled={!plan?.changes.length || outcome.error !== undefined}
            onClick={() => plan && attempt(apply(plan.id))}
          >
            Write the change
          </Button>
        </>
      }
    >
      {outcome.error && <Callout tone="failure">{revealInvisible(outcome.error)}</Callout>}
      {!plan && <Awaiting what={watch ? 'the config and its server' : 'the config'} error={error} />}
      {plan?.notes.map((note) => (
        <Callout key={note}>{revealInvisible(note)}</Callout>
      ))}
      {plan?.signIns.map((offer) => (
        <Callout key={offer.entry}>
          <div className="row watch-sign-in">
            <span className="grow">
              {revealInline(offer.name)} needs a sign-in. The host’s own stops applying once it is watched.
            </span>
            <Button look="primary" onClick={() => attempt(signIn(offer))}>
              Sign in
            </Button>
          </div>
        </Callout>
      ))}
      {plan?.changes.map(({ name, shownPath, before, after }, index) => (
        <section key={index} className="stack">
          <h3 className="row">
            {revealInline(name)} <span className="truncate small muted">{revealInline(shownPath)}</span>
          </h3>
          <div className="diff watch-diff mono">
            <WordDiff a={before} b={after} />
          </div>
        </section>
      ))}
    </Dialog>
  );
}
