// All that is never the first screen. With it come the charts and the editor, which are most of the window's code.
import type { ReactNode } from 'react';
import { CensusView } from '../census/census-view';
import { ChecksView } from '../check/checks-view';
import { CompareView } from '../compare/compare-view';
import { ConversationsView } from '../conversations/conversations-view';
import { ConsentPrompt } from '../session/consent-dialog';
import { ElicitationPrompt } from '../session/elicitation-dialog';
import { SessionView } from '../session/session-view';
import { SignInPrompt } from '../session/sign-in-dialog';
import type { View } from '../state/navigation';
import { OpenDialog } from './open-dialog';

export function LaterView({
  view,
}: {
  view: Exclude<View, { name: 'undecided' | 'start' | 'overview' }>;
}): ReactNode {
  switch (view.name) {
    case 'session':
      return <SessionView session={view.session} />;
    case 'conversations':
      return <ConversationsView conversation={view.conversation} />;
    case 'census':
      return <CensusView />;
    case 'checks':
      return <ChecksView check={view.check} against={view.against} />;
    case 'compare':
      return <CompareView a={view.a} b={view.b} />;
  }
}

export function Dialogs(): ReactNode {
  return (
    <>
      <OpenDialog />
      <ConsentPrompt />
      <ElicitationPrompt />
      <SignInPrompt />
    </>
  );
}
