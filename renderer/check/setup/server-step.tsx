import { Play, Plus, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CheckTool } from '../../../shared/check/setup';
import type { ConnectionView } from '../../../shared/servers/connection-view';
import type { SavedServerView } from '../../../shared/servers/remembered';
import { countOf, formatCount } from '../../../shared/text/format';
import { revealInline, revealInvisible } from '../../../shared/text/invisible';
import { Callout } from '../../../shared/views/parts';
import { bridge } from '../../bridge';
import { SignInCard } from '../../message/sign-in-card';
import { launchSavedServer } from '../../state/actions';
import { useLibrary } from '../../state/library';
import { showView } from '../../state/navigation';
import { useSignInNeed } from '../../state/sign-in';
import { Button } from '../../ui/button';
import { Menu, MenuItem, MenuSeparator } from '../../ui/menu';
import { attempt } from '../../ui/notices';
import { chooseConnection } from './setup-state';
import { Step } from './step';

interface ServerStepProps {
  /** It may have stopped since, and then `server` is another. */
  chosen: ConnectionView | undefined;
  running: ConnectionView[];
  server: ConnectionView | undefined;
  tools: CheckTool[] | undefined;
  error: string | undefined;
}

async function startDemo(): Promise<void> {
  chooseConnection((await bridge.launchServer({ spec: { kind: 'demo', version: 1 }, save: false })).id);
}

async function startSaved(saved: SavedServerView): Promise<void> {
  if (saved.secretsMissing) return launchSavedServer(saved);
  chooseConnection((await bridge.launchSavedServer({ name: saved.name })).id);
}

export function ServerStep({ chosen, running, server, tools, error }: ServerStepProps): ReactNode {
  const savedServers = useLibrary((library) => library.savedServers);
  const need = useSignInNeed(chosen?.session);
  const allowed = tools?.filter(({ refusal }) => refusal === null).length ?? 0;
  return (
    <Step number={1} title="Server" isDone={tools !== undefined}>
      <div className="row">
        {server ? (
          <>
            <select
              className="input setup-server"
              aria-label="Server to check"
              value={server.id}
              onChange={(event) => chooseConnection(event.target.value)}
            >
              {running.map(({ id, label }) => (
                <option key={id} value={id}>
                  {revealInline(label)}
                </option>
              ))}
            </select>
            <span className="grow small muted">
              {tools
                ? `${countOf(tools.length, 'tool')}; the safe-call rule allows ${formatCount(allowed)}.`
                : error === undefined && 'Listing its tools…'}
            </span>
          </>
        ) : (
          <>
            <span className="grow muted">
              No server is running. Start the one whose tools you want to check.
            </span>
            <Button icon={Play} onClick={() => attempt(startDemo())}>
              Use the demo
            </Button>
          </>
        )}
        <Menu label="Start another server" icon={Plus}>
          {savedServers.map((saved) => (
            <MenuItem key={saved.name} icon={Server} onSelect={() => attempt(startSaved(saved))}>
              {revealInline(saved.name)}
            </MenuItem>
          ))}
          {savedServers.length > 0 && <MenuSeparator />}
          <MenuItem icon={Play} onSelect={() => attempt(startDemo())}>
            The demo
          </MenuItem>
          <MenuItem icon={Plus} onSelect={() => showView({ name: 'start' })}>
            A command or URL…
          </MenuItem>
        </Menu>
      </div>
      {!server && savedServers.length > 0 && (
        <div className="row wrap">
          {savedServers.map((saved) => (
            <Button key={saved.name} icon={Server} onClick={() => attempt(startSaved(saved))}>
              <span className="truncate setup-server">{revealInline(saved.name)}</span>
            </Button>
          ))}
        </div>
      )}
      {chosen && need && <SignInCard session={chosen.session} />}
      {error !== undefined && !need && (
        <Callout tone="failure">
          <p className="prose">{revealInvisible(error)}</p>
        </Callout>
      )}
    </Step>
  );
}
