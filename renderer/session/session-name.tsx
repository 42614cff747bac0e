import { useEffect, useState, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { Callout } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { startNaming, useSessionName, useSessionNames } from '../state/session-names';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field } from '../ui/field';
import './edit-loop.css';

const stopNaming = (): void => useSessionNames.setState({ naming: null });

/** The run's name in its header, and the dialog that asks for it. */
export function SessionName({ session }: { session: string }): ReactNode {
  const name = useSessionName(session);
  // A save may restart the server meanwhile. The name still goes to the run that it was meant for.
  const naming = useSessionNames((state) => state.naming);
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): void => {
      if (key === 'F2' && !document.querySelector('[role=dialog]')) startNaming(session);
    };
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, [session]);
  return (
    <>
      {name && (
        <span
          className="truncate run-name"
          title={`${name} (F2 renames)`}
          onDoubleClick={() => startNaming(session)}
        >
          {name}
        </span>
      )}
      {naming && <NameDialog session={naming} />}
    </>
  );
}

function NameDialog({ session }: { session: string }): ReactNode {
  const [name, setName] = useState(useSessionName(session) ?? '');
  const [error, setError] = useState<string>();
  const save = (): void =>
    void bridge.nameSession({ session, name }).then(stopNaming, (cause) => setError(messageOf(cause)));
  return (
    <Dialog
      title="Name this run"
      description="Search finds it by this name, and commands take it as a SESSION."
      onClose={stopNaming}
      actions={
        <>
          <Button onClick={stopNaming}>Cancel</Button>
          <Button look="primary" onClick={save}>
            Save
          </Button>
        </>
      }
    >
      <Field label="Name">
        <input
          autoFocus
          className="input"
          placeholder="before paging"
          value={name}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setName(target.value)}
          onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && save()}
        />
      </Field>
      {error && <Callout tone="failure">{error}</Callout>}
    </Dialog>
  );
}
