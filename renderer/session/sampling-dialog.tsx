import { useState, type ReactNode } from 'react';
import type { Reply, Sampling } from '../../shared/servers/client-capabilities';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field } from '../ui/field';
import './sampling.css';

interface SamplingProps {
  label: string;
  sampling: Sampling;
  /** Says how many more wait. */
  queueNote: string;
  stopButton: ReactNode;
  onAnswer: (reply: Reply) => void;
}

export function SamplingDialog({
  label,
  sampling,
  queueNote,
  stopButton,
  onAnswer,
}: SamplingProps): ReactNode {
  const { systemPrompt, messages, preferences } = sampling;
  const [text, setText] = useState('');
  const turns =
    systemPrompt === undefined ? messages : [{ role: 'System prompt', text: systemPrompt }, ...messages];
  const send = (): void => onAnswer({ action: 'accept', text });
  const decline = (): void => onAnswer({ action: 'decline' });

  return (
    <Dialog
      title={`${revealInline(label)} asks for a model’s reply`}
      description={`No model is asked: you write the reply. It goes to the server, and is recorded.${queueNote}`}
      onClose={decline}
      actions={
        <>
          {stopButton}
          <span className="grow" />
          <Button onClick={decline}>Decline</Button>
          <Button look="primary" onClick={send}>
            Send reply
          </Button>
        </>
      }
    >
      <div className="sampling-turns" role="group" aria-label="Messages" tabIndex={0}>
        {turns.length === 0 && <p className="muted">The request has no messages.</p>}
        {turns.map((turn, index) => (
          <div key={index}>
            <span className="small muted truncate">{revealInline(turn.role)}</span>
            <p className="prose">{revealInvisible(turn.text)}</p>
          </div>
        ))}
      </div>
      {preferences.length > 0 && (
        <ul className="sampling-preferences small" aria-label="Preferences" tabIndex={0}>
          {preferences.map(({ name, value }, index) => (
            <li key={index} className="prose">
              <span className="muted">{revealInline(name)}</span>{' '}
              <span className="mono">{revealInline(value)}</span>
            </li>
          ))}
        </ul>
      )}
      <Field label="Reply">
        <textarea
          className="input sampling-reply"
          autoFocus
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={(event) => {
            if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) send();
          }}
        />
      </Field>
    </Dialog>
  );
}
