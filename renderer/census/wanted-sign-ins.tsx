import { LogIn } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PlannedServer } from '../../shared/census/setup';
import type { CensusServer } from '../../shared/census/summary';
import { countOf } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Card } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { askToSignIn } from '../state/sign-in';
import { useCensus } from '../state/census';
import { Button } from '../ui/button';
import { attempt } from '../ui/notices';
import { ServerLink } from './server-table';

interface WantedSignInsProps {
  census: string;
  servers: CensusServer[];
  remaining: PlannedServer[];
}

export function WantedSignIns({ census, servers, remaining }: WantedSignInsProps): ReactNode {
  if (servers.length === 0) return null;
  async function signIn(session: string): Promise<void> {
    if (!(await askToSignIn({ session })) || useCensus.getState().running) return;
    // Anything else that is left may be a command, which the user reads before it runs.
    if (
      remaining.length > 0 &&
      remaining.every((next) => servers.some(({ server }) => server === next.server))
    )
      await bridge.resumeCensus({ census, shown: remaining.map(({ commandLine }) => commandLine) });
  }
  return (
    <Card title="Waiting for a sign-in" aside={countOf(servers.length, 'server')}>
      <ul className="stack">
        {servers.map((server) => (
          <li key={server.server} className="row">
            <ServerLink server={server} />
            <span className="grow truncate small muted">
              Once you have signed in, the census can go on with it.
            </span>
            <Button
              icon={LogIn}
              aria-label={`Sign in to ${revealInline(server.server)}`}
              disabled={server.session === null}
              onClick={() => attempt(signIn(server.session!))}
            >
              Sign in
            </Button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
