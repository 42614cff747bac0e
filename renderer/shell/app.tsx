import type { ReactNode } from 'react';
import { CensusView } from '../census/census-view';
import { ChecksView } from '../check/checks-view';
import { CompareView } from '../compare/compare-view';
import { StartView } from '../launch/start-view';
import { OverviewView } from '../overview/overview-view';
import { ConsentPrompt } from '../session/consent-dialog';
import { QuestionPrompt } from '../session/question-dialog';
import { SessionView } from '../session/session-view';
import { showFiles } from '../state/actions';
import { useConnection } from '../state/library';
import { useNavigation, type View } from '../state/navigation';
import { Split } from '../ui/split';
import { useFileDrop } from '../ui/use-file-drop';
import { ErrorBoundary } from './error-boundary';
import { Notices } from './notices';
import { OpenDialog } from './open-dialog';
import { Sidebar } from './sidebar';

export function App(): ReactNode {
  const view = useNavigation((state) => state.view);
  // A connection's sessions share one view, so that a restart leaves it standing.
  const connection = useConnection(view.name === 'session' ? view.session : undefined);
  const drop = useFileDrop(showFiles);
  const main = (
    <main className="fill" {...drop}>
      <ErrorBoundary key={connection?.id ?? JSON.stringify(view)}>{renderView(view)}</ErrorBoundary>
    </main>
  );
  return (
    <div className="fill" style={{ height: '100%' }}>
      <Split id="shell" left={<Sidebar />} right={main} leftSize={224} minLeft={184} minRight={760} />
      <OpenDialog />
      <ConsentPrompt />
      <QuestionPrompt />
      <Notices />
    </div>
  );
}

function renderView(view: View): ReactNode {
  switch (view.name) {
    case 'start':
      return <StartView draft={view.draft} />;
    case 'session':
      return <SessionView session={view.session} />;
    case 'overview':
      return <OverviewView />;
    case 'census':
      return <CensusView />;
    case 'checks':
      return <ChecksView check={view.check} against={view.against} />;
    case 'compare':
      return <CompareView a={view.a} b={view.b} />;
  }
}
