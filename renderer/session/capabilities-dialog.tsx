import { FolderPlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { MODERN_REVISION, revisionHas, REVISIONS, SINCE } from '../../shared/protocol/revisions';
import { capabilitiesIn, needsRestart } from '../../shared/servers/client-capabilities';
import { revealInline } from '../../shared/text/invisible';
import { Callout } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { closeDialog } from '../state/dialogs';
import { useServerSettings } from '../state/edit-loop';
import { useLibrary } from '../state/library';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field } from '../ui/field';
import { attempt } from '../ui/notices';

export function CapabilitiesDialog({ connection: id }: { connection: string }): ReactNode {
  const connection = useLibrary(({ connections }) => connections.find((known) => known.id === id))!;
  const { label } = connection;
  const saved = capabilitiesIn(useServerSettings(label));
  const [protocol, setProtocol] = useState(saved.protocol);
  const [sampling, setSampling] = useState(saved.sampling ?? false);
  const [elicitation, setElicitation] = useState(saved.elicitation);
  const [folders, setFolders] = useState(saved.roots.join('\n'));
  const [problem, setProblem] = useState<string>();
  const roots = folders
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const offer = { protocol, elicitation, sampling, roots };
  const canElicit = revisionHas(protocol, 'elicitation');
  // A server that refused one revision is closed, and is tried again with the next.
  const retries = connection.phase === 'closed' && protocol !== connection.offer.protocol;
  const restarts = retries || (connection.phase !== 'closed' && needsRestart(connection.offer, offer));

  const save = (): void => {
    bridge.setCapabilities({ label, offer }).then(
      () => {
        closeDialog();
        if (retries) attempt(bridge.restartServer({ connection: id }));
      },
      (error: unknown) => setProblem(messageOf(error)),
    );
  };
  const addFolders = async (): Promise<void> => {
    setFolders([...roots, ...(await bridge.chooseRootFolders({}))].join('\n'));
  };

  return (
    <Dialog
      title="Protocol and capabilities"
      description={`How this window presents itself to ${revealInline(label)}. A server may then list other tools, so its declared bytes can differ from a probe's.`}
      onClose={closeDialog}
      actions={
        <>
          <Button onClick={closeDialog}>Cancel</Button>
          <Button look="primary" onClick={save}>
            {restarts ? 'Save and restart' : 'Save'}
          </Button>
        </>
      }
    >
      <Field label="Protocol revision">
        <select
          className="input"
          value={protocol ?? ''}
          onChange={({ target }) => setProtocol(REVISIONS.find((each) => each === target.value))}
        >
          <option value="">The newest that the server has</option>
          {REVISIONS.toReversed().map((revision) => (
            <option key={revision} value={revision}>
              {revision}
              {revision === MODERN_REVISION && ' (no initialize)'}
            </option>
          ))}
        </select>
      </Field>
      <label className="row">
        <input
          type="checkbox"
          disabled={!canElicit}
          checked={elicitation && canElicit}
          onChange={({ target }) => setElicitation(target.checked)}
        />
        <b>Offer elicitation</b>
        <span className="muted">
          {canElicit ? 'The server may ask you questions.' : `It needs ${SINCE.elicitation} or later.`}
        </span>
      </label>
      <label className="row">
        <input type="checkbox" checked={sampling} onChange={({ target }) => setSampling(target.checked)} />
        <b>Offer sampling</b>
        <span className="muted">The server may ask for a model’s reply. You write it.</span>
      </label>
      <div className="stack">
        <Field label="Root folders, one on each line">
          <textarea
            className="input mono"
            rows={4}
            spellCheck={false}
            value={folders}
            onChange={({ target }) => setFolders(target.value)}
          />
        </Field>
        <div className="row">
          <p className="small muted grow">
            A server may work in these instead of the folders that it was started with.
          </p>
          <Button icon={FolderPlus} onClick={() => attempt(addFolders())}>
            Add a folder…
          </Button>
        </div>
      </div>
      {problem && <Callout tone="failure">{problem}</Callout>}
    </Dialog>
  );
}
