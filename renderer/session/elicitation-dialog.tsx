import { Copy, Square } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import type { Elicitation, Reply } from '../../shared/servers/client-capabilities';
import { formatCount } from '../../shared/text/format';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { Callout } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { ArgumentsEditor } from '../form/arguments-editor';
import { copyText } from '../state/actions';
import { useLibrary } from '../state/library';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { attempt } from '../ui/notices';
import { SamplingDialog } from './sampling-dialog';

/** Opens by itself whenever a server asks the user something, one elicitation at a time. */
export function ElicitationPrompt(): ReactNode {
  const connections = useLibrary((state) => state.connections);
  const queue = connections.flatMap((connection) =>
    connection.elicitations.map((elicitation) => ({ connection, elicitation })),
  );
  const [shownId, setShownId] = useState<string>();
  // Another server's elicitation must not replace one that is half answered.
  const shown = queue.find(({ elicitation }) => elicitation.id === shownId) ?? queue[0];
  if (shown?.elicitation.id !== shownId) setShownId(shown?.elicitation.id);
  if (!shown) return null;

  const { connection, elicitation } = shown;
  const { id } = elicitation;
  const send = (reply: Reply): Promise<void> =>
    bridge.answerElicitation({ connection: connection.id, id, reply });
  const common = {
    label: connection.label,
    queueNote: queue.length > 1 ? ` ${formatCount(queue.length - 1)} more waiting.` : '',
    stopButton: (
      <Button
        look="quiet"
        icon={Square}
        onClick={() => attempt(bridge.stopServer({ connection: connection.id }))}
      >
        Stop the server
      </Button>
    ),
  };
  return elicitation.mode === 'sampling' ? (
    <SamplingDialog key={id} {...common} sampling={elicitation} onAnswer={(reply) => attempt(send(reply))} />
  ) : (
    <ElicitationDialog key={id} {...common} elicitation={elicitation} send={send} />
  );
}

interface ElicitationProps {
  label: string;
  elicitation: Elicitation;
  queueNote: string;
  stopButton: ReactNode;
  send: (reply: Reply) => Promise<void>;
}

function ElicitationDialog({ label, elicitation, queueNote, stopButton, send }: ElicitationProps): ReactNode {
  const isForm = elicitation.mode === 'form';
  const [contentJson, setContentJson] = useState(isForm ? elicitation.defaultsJson : '{}');
  const [problem, setProblem] = useState<string>();
  const answer = (action: Reply['action']): void => {
    send({ action, contentJson }).catch((error: unknown) => setProblem(messageOf(error)));
  };
  const purpose = isForm
    ? 'Your answer goes to the server, and is recorded.'
    : 'Weighbridge does not open the address. Accept tells the server that you will go there.';

  return (
    <Dialog
      wide={isForm}
      title={`${revealInline(label)} asks`}
      description={purpose + queueNote}
      onClose={() => answer('cancel')}
      actions={
        <>
          {stopButton}
          <span className="grow" />
          <Button onClick={() => answer('cancel')}>Cancel</Button>
          <Button onClick={() => answer('decline')}>Decline</Button>
          <Button look="primary" onClick={() => answer('accept')}>
            Accept
          </Button>
        </>
      }
    >
      <p className="prose elicitation-message" tabIndex={0}>
        {revealInvisible(elicitation.message)}
      </p>
      {isForm ? (
        <ArgumentsEditor
          label="Answer"
          schemaJson={elicitation.schemaJson}
          text={contentJson}
          onChange={setContentJson}
        />
      ) : (
        <div className="row">
          <p className="mono prose grow">{revealInline(elicitation.url)}</p>
          <Button icon={Copy} onClick={() => attempt(copyText(elicitation.url))}>
            Copy address
          </Button>
        </div>
      )}
      {problem && <Callout tone="failure">{problem}</Callout>}
    </Dialog>
  );
}
