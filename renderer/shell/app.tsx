import { Check, CircleAlert, X } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { revealInvisible } from '../../shared/text/invisible';
import { StartView } from '../launch/start-view';
import { OverviewView } from '../overview/overview-view';
import { showFiles } from '../state/actions';
import { useDialog } from '../state/dialogs';
import { useLayout } from '../state/layout';
import { useConnection } from '../state/library';
import { useNavigation, type View } from '../state/navigation';
import { useFileDrop } from '../state/use-file-drop';
import { Button, IconButton } from '../ui/button';
import { deferred } from '../ui/deferred';
import { EmptyState } from '../ui/empty-state';
import { dismissNotice, useNotices } from '../ui/notices';
import { Split } from '../ui/split';
import { Sidebar, SidebarRail } from './sidebar';

const useLaterViews = deferred(() => import('./later-views'));
/** The other views load this long after the first screen, unless one is asked for sooner. */
const LATER_MS = 400;

export function App(): ReactNode {
  const view = useNavigation((state) => state.view);
  // A connection's sessions share one view, so that a restart leaves it standing.
  const connection = useConnection(view.name === 'session' ? view.session : undefined);
  const isFolded = useLayout((layout) => layout.sidebarFolded);
  const drop = useFileDrop(showFiles);
  const hasDialog = useDialog(({ dialog }) => Boolean(dialog));
  const canWait = (view.name === 'start' || view.name === 'overview') && !hasDialog;
  const later = useLaterViews(view.name === 'undecided' ? null : canWait ? LATER_MS : 0);
  const main = (
    <main className="fill" {...drop}>
      <ErrorBoundary key={connection?.id ?? JSON.stringify(view)}>{renderView(view, later)}</ErrorBoundary>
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
      {later && <later.Dialogs />}
      <Notices />
    </div>
  );
}

function renderView(view: View, later: ReturnType<typeof useLaterViews>): ReactNode {
  switch (view.name) {
    case 'undecided':
      return null;
    case 'start':
      return <StartView draft={view.draft} />;
    case 'overview':
      return <OverviewView />;
    default:
      return later && <later.LaterView view={view} />;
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
