import { Check, CircleAlert, X } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { revealInvisible } from '../../shared/text/invisible';
import { CensusView } from '../census/census-view';
import { ChecksView } from '../check/checks-view';
import { CompareView } from '../compare/compare-view';
import { ConversationsView } from '../conversations/conversations-view';
import { StartView } from '../launch/start-view';
import { OverviewView } from '../overview/overview-view';
import { ConsentPrompt } from '../session/consent-dialog';
import { ElicitationPrompt } from '../session/elicitation-dialog';
import { SessionView } from '../session/session-view';
import { SignInPrompt } from '../session/sign-in-dialog';
import { showFiles } from '../state/actions';
import { useLayout } from '../state/layout';
import { useConnection } from '../state/library';
import { useNavigation, type View } from '../state/navigation';
import { useFileDrop } from '../state/use-file-drop';
import { Button, IconButton } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { dismissNotice, useNotices } from '../ui/notices';
import { Split } from '../ui/split';
import { OpenDialog } from './open-dialog';
import { Sidebar, SidebarRail } from './sidebar';

export function App(): ReactNode {
  const view = useNavigation((state) => state.view);
  // A connection's sessions share one view, so that a restart leaves it standing.
  const connection = useConnection(view.name === 'session' ? view.session : undefined);
  const isFolded = useLayout((layout) => layout.sidebarFolded);
  const drop = useFileDrop(showFiles);
  const main = (
    <main className="fill" {...drop}>
      <ErrorBoundary key={connection?.id ?? JSON.stringify(view)}>{renderView(view)}</ErrorBoundary>
    </main>
  );
  return (
    <div className="fill" style={{ height: '100%' }}>
      <Split
        id="shell"
        left={<Sidebar />}
        rail={isFolded && <SidebarRail />}
        right={main}
        leftSize="16.5%"
        minLeft={184}
        minRight={760}
      />
      <OpenDialog />
      <ConsentPrompt />
      <ElicitationPrompt />
      <SignInPrompt />
      <Notices />
    </div>
  );
}

function renderView(view: View): ReactNode {
  switch (view.name) {
    case 'undecided':
      return null;
    case 'start':
      return <StartView draft={view.draft} />;
    case 'session':
      return <SessionView session={view.session} />;
    case 'overview':
      return <OverviewView />;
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

/** Keeps a fault in one view from blanking the window while servers run. */
class ErrorBoundary extends Component<{ children: ReactNode }, { error: string | null }> {
  override state: { error: string | null } = { error: null };

  static getDerivedStateFromError(error: unknown): { error: string } {
    return { error: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.error === null) return this.props.children;
    const retry = <Button onClick={() => this.setState({ error: null })}>Try again</Button>;
    return (
      <EmptyState icon={CircleAlert} title="This view could not be drawn" actions={retry}>
        {this.state.error}. Servers and recordings are not affected.
      </EmptyState>
    );
  }
}

function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return (
    <div className="notices stack" role="status" aria-live="polite">
      {notices.map(({ id, tone, text }) => (
        <div key={id} className="popover row">
          {tone === 'error' ? <CircleAlert className="failure" /> : <Check />}
          <span className="grow prose">{revealInvisible(text)}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismissNotice(id)} />
        </div>
      ))}
    </div>
  );
}
