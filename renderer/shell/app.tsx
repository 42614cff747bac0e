import type { ReactNode } from 'react';
import { CompareView } from '../compare/compare-view';
import { StartView } from '../launch/start-view';
import { GateDialog } from '../session/gate-dialog';
import { ProbeDialog } from '../session/probe-dialog';
import { SessionView } from '../session/session-view';
import { showFiles } from '../state/actions';
import { useDialog } from '../state/dialogs';
import { useNavigation, type View } from '../state/navigation';
import { Split } from '../ui/split';
import { useFileDrop } from '../ui/use-file-drop';
import { ErrorBoundary } from './error-boundary';
import { Notices } from './notices';
import { Sidebar } from './sidebar';

export function App(): ReactNode {
  const view = useNavigation((state) => state.view);
  const drop = useFileDrop(showFiles);
  const main = (
    <main className="fill" {...drop}>
      <ErrorBoundary key={JSON.stringify(view)}>{renderView(view)}</ErrorBoundary>
    </main>
  );
  return (
    <div className="fill" style={{ height: '100%' }}>
      <Split id="shell" left={<Sidebar />} right={main} leftSize={224} minLeft={184} minRight={760} />
      <OpenDialog />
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
    case 'compare':
      return <CompareView a={view.a} b={view.b} />;
  }
}

function OpenDialog(): ReactNode {
  const dialog = useDialog((state) => state.dialog);
  switch (dialog?.name) {
    case 'gate':
      return <GateDialog exported={dialog.exported} />;
    case 'probe':
      return <ProbeDialog connection={dialog.connection} />;
    case undefined:
      return null;
  }
}
