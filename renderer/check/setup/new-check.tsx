import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { countOf } from '../../../shared/text/format';
import { useLibrary } from '../../state/library';
import { showView } from '../../state/navigation';
import { useQuery } from '../../state/use-query';
import { Button } from '../../ui/button';
import { ModelStep } from './model-step';
import { QuestionsStep } from './questions-step';
import { ServerStep } from './server-step';
import { problemOf, useSetup } from './setup-state';
import { StartCheckDialog } from './start-check-dialog';
import './setup.css';

export function NewCheck(): ReactNode {
  const connections = useLibrary((library) => library.connections);
  const running = connections.filter(({ phase }) => phase !== 'closed');
  const chosen = useSetup((setup) => setup.connection);
  const server = running.find(({ id }) => id === chosen) ?? running.at(-1);
  const listing = useQuery('getCheckTools', server ? { connection: server.id } : null, 100, [
    server?.session,
    server?.toolListChange,
  ]);
  const tools = listing.loading ? undefined : listing.data;
  const [saves, setSaves] = useState(0);
  const model = useQuery('getModel', {}, 0, [saves]);
  const set = useSetup(({ sets }) => server && sets.get(server.label));
  const isDrafting = useSetup(({ drafting }) => drafting !== null);
  const [isAsking, setAsking] = useState(false);

  const count = set?.questions.length ?? 0;
  const faulty = (tools && set?.questions.filter((question) => problemOf(question, tools, set)).length) ?? 0;
  const missing =
    (!tools && 'Choose a server first.') ||
    (!model.data && 'Choose a model first.') ||
    (isDrafting && 'Wait for the draft, or cancel it.') ||
    (count === 0 && 'Draft, add or import some questions first.') ||
    (faulty > 0 && `Finish or drop ${countOf(faulty, 'question')} first.`);

  return (
    <>
      <div className="scroll">
        <div className="page setup-steps">
          <ServerStep
            chosen={connections.find(({ id }) => id === chosen) ?? server}
            running={running}
            server={server}
            tools={tools}
            error={listing.error}
          />
          <ModelStep answer={model} onSaved={() => setSaves((before) => before + 1)} />
          <QuestionsStep
            server={server}
            tools={tools}
            model={model.data}
            isDone={count > 0 && faulty === 0}
          />
        </div>
      </div>
      <div className="row setup-footer">
        <Button look="primary" icon={Play} disabled={missing !== false} onClick={() => setAsking(true)}>
          Run the check…
        </Button>
        <span className="small muted">{missing || 'You see what it will take before it starts.'}</span>
      </div>
      {isAsking && server && (
        <StartCheckDialog
          connection={server.id}
          onStarted={(check) => showView({ name: 'checks', check })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
