import { Copy, Square } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import type { OpenQuestion, Reply } from '../../shared/ipc/capability-calls';
import type { ConnectionView } from '../../shared/ipc/server-calls';
import { formatCount } from '../../shared/text/format';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { bridge } from '../bridge';
import { ArgumentsEditor } from '../form/arguments-editor';
import { copyText } from '../state/actions';
import { useLibrary } from '../state/library';
import { attempt } from '../state/notices';
import { Button } from '../ui/button';
import { Callout } from '../ui/callout';
import { Dialog } from '../ui/dialog';

/** Opens by itself whenever a server asks the user something, one question at a time. */
export function QuestionPrompt(): ReactNode {
  const connections = useLibrary((state) => state.connections);
  const queue = connections.flatMap((connection) =>
    connection.questions.map((question) => ({ connection, question })),
  );
  const [shownId, setShownId] = useState<string>();
  // Another server's question must not replace one that is half answered.
  const shown = queue.find(({ question }) => question.id === shownId) ?? queue[0];
  if (shown?.question.id !== shownId) setShownId(shown?.question.id);
  return shown && <QuestionDialog key={shown.question.id} {...shown} others={queue.length - 1} />;
}

interface QuestionProps {
  connection: ConnectionView;
  question: OpenQuestion;
  others: number;
}

function QuestionDialog({ connection, question, others }: QuestionProps): ReactNode {
  const isForm = question.mode === 'form';
  const [contentJson, setContentJson] = useState(isForm ? question.defaultsJson : '{}');
  const [problem, setProblem] = useState<string>();
  const answer = (action: Reply['action']): void => {
    bridge
      .answerQuestion({ connection: connection.id, id: question.id, reply: { action, contentJson } })
      .catch((error: unknown) => setProblem(messageOf(error)));
  };
  const purpose = isForm
    ? 'Your answer goes to the server, and is recorded.'
    : 'Weighbridge does not open the address. Accept tells the server that you will go there.';

  return (
    <Dialog
      wide={isForm}
      title={`${revealInline(connection.label)} asks`}
      description={others > 0 ? `${purpose} ${formatCount(others)} more waiting.` : purpose}
      onClose={() => answer('cancel')}
      actions={
        <>
          <Button
            look="quiet"
            icon={Square}
            onClick={() => attempt(bridge.stopServer({ connection: connection.id }))}
          >
            Stop the server
          </Button>
          <span className="grow" />
          <Button onClick={() => answer('cancel')}>Cancel</Button>
          <Button onClick={() => answer('decline')}>Decline</Button>
          <Button look="primary" onClick={() => answer('accept')}>
            Accept
          </Button>
        </>
      }
    >
      <p className="prose question-message" tabIndex={0}>
        {revealInvisible(question.message)}
      </p>
      {isForm ? (
        <ArgumentsEditor
          label="Answer"
          schemaJson={question.schemaJson}
          text={contentJson}
          onChange={setContentJson}
        />
      ) : (
        <div className="row">
          <p className="mono prose grow">{revealInline(question.url)}</p>
          <Button icon={Copy} onClick={() => attempt(copyText(question.url))}>
            Copy address
          </Button>
        </div>
      )}
      {problem && <Callout tone="failure">{problem}</Callout>}
    </Dialog>
  );
}
