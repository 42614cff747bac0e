import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { Logo } from '../../shared/views/parts';
import { HostServers } from '../hosts/host-servers';
import { launchDemo } from '../state/actions';
import type { LaunchDraft } from '../state/navigation';
import { Button } from '../ui/button';
import { attempt } from '../ui/notices';
import { LaunchForm } from './launch-form';
import { SignIns } from './sign-ins';
import './launch.css';

export function StartView({ draft }: { draft?: LaunchDraft }): ReactNode {
  return (
    <div className="scroll start-view">
      <div className="page">
        <header className="start-title">
          <Logo size={44} />
          <h1>Weigh an MCP server</h1>
          <p className="muted">
            See the tools it <b className="declared">declares</b>, the results it{' '}
            <b className="delivered">delivers</b>, and <b className="model">what the model gets</b> of them.
          </p>
        </header>
        <LaunchForm draft={draft} />
        <section className="card demo-card">
          <div className="grow">
            <h2>No server at hand?</h2>
            <p className="muted">The demo server works offline, and most hosts cut one of its results.</p>
          </div>
          <Button icon={Play} onClick={() => attempt(launchDemo())}>
            Launch the demo
          </Button>
        </section>
        <SignIns />
        <HostServers />
      </div>
    </div>
  );
}
