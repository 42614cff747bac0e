import { Radar } from 'lucide-react';
import { useLayoutEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { argumentsProblem } from '../../shared/form/value';
import type { ToolReport } from '../../shared/measure/report';
import type { ConnectionView } from '../../shared/servers/connection-view';
import { countOf, formatCount } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Term } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { closeDialog } from '../state/dialogs';
import { useLibrary } from '../state/library';
import { useQuery } from '../state/use-query';
import { showHeaviest } from '../state/workbench';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Awaiting } from '../ui/empty-state';
import { attempt, notify } from '../ui/notices';
import { hasFailed, type OpenCall } from './probe-calls';
import { ProbeList } from './probe-list';
import { ProbeValues } from './probe-values';
import { useCallList, type CallListEditor, type Draft, type DraftCall } from './use-call-list';
import { optionalFields, valueFields } from './value-fields';
import './probe.css';

const DESCRIPTION = (
  <>
    Probe makes the ticked calls, in order. Restart repeats the same list, and an exported{' '}
    <Term of="gate">gate file</Term> holds it.
  </>
);

export function ProbeDialog({ connection }: { connection: string }): ReactNode {
  const server = useLibrary(({ connections }) => connections.find(({ id }) => id === connection));
  const editor = useCallList(connection);
  const report = useQuery('getReport', server ? { session: server.session } : null);
  const [early, setEarly] = useState(['']);
  if (server && editor.draft && report.data)
    return (
      <ListDialog
        server={server}
        tools={report.data.tools}
        editor={editor}
        draft={editor.draft}
        early={early}
      />
    );
  return (
    <Dialog
      className="probe-dialog"
      title={`Probe ${revealInline(server?.label ?? '')}`}
      description="Nothing is called until you say so."
      onClose={closeDialog}
      // No button takes the focus yet, since an early Enter would press it.
      actions={editor.error && <Button onClick={closeDialog}>Close</Button>}
    >
      <Awaiting what="the tools" error={editor.error ?? report.error} />
      {!editor.error && (
        <input
          autoFocus
          className="probe-announcement"
          aria-label="The first value"
          value={early.at(-1)}
          onChange={({ target }) => setEarly(early.with(-1, target.value))}
          onKeyDown={({ key, shiftKey }) => key === 'Tab' && !shiftKey && setEarly([...early, ''])}
        />
      )}
    </Dialog>
  );
}

interface ListDialogProps {
  server: ConnectionView;
  tools: ToolReport[];
  editor: CallListEditor;
  draft: Draft;
  /** What was typed before the fields were known, one text for each Tab. */
  early: string[];
}

function ListDialog({ server, tools, editor, draft, early }: ListDialogProps): ReactNode {
  const { id: connection, label, session } = server;
  // Fixed at the start, so that no field moves while it is typed in.
  const [fields] = useState(() =>
    valueFields(draft, new Set(tools.filter(hasFailed).map(({ name }) => name)), optionalFields(tools)),
  );
  const [wanted] = useState(() => fields.filter(({ wants }) => wants).slice(0, early.length));
  const first = wanted.at(-1);
  const { setValues } = editor;
  useLayoutEffect(() => {
    const typed = wanted.flatMap(({ keys }, index) =>
      early[index] ? keys.map((key) => [key, early[index]!] as const) : [],
    );
    if (typed.length > 0) setValues(Object.fromEntries(typed));
  }, [wanted, early, setValues]);
  const [isWarned, setIsWarned] = useState(false);
  const [open, setOpen] = useState<OpenCall>();
  const [isBusy, setIsBusy] = useState(false);

  const made = draft.calls.filter(({ on, isUnlisted, isWaiting }) => on && !isUnlisted && !isWaiting);
  const canSave = !isBusy && !(open && argumentsProblem(open.text));
  const canRun = canSave && server.phase === 'ready' && !server.batch;

  const submit = (action: () => Promise<void>): void => {
    setIsBusy(true);
    attempt(action().finally(() => setIsBusy(false)));
  };
  const save = async (): Promise<void> => {
    await bridge.saveCallList({ connection, ...(await editor.finish()) });
    closeDialog();
    notify('The list of calls is saved.');
  };
  const run = async (): Promise<void> => {
    const list = await editor.finish();
    if (!list.calls.some(({ on }) => on)) return;
    closeDialog();
    showHeaviest(label, session);
    await bridge.runProbe({ connection, ...list });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') setIsWarned(false);
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    if (!(event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (canRun) submit(run);
  };
  const closeEditor = (): void => {
    document.querySelector<HTMLElement>('.probe-row [aria-expanded=true]')?.focus();
    setOpen(undefined);
  };

  return (
    <Dialog
      className="probe-dialog"
      title={`Probe ${revealInline(label)}`}
      description={DESCRIPTION}
      onClose={open ? closeEditor : editor.isEdited && !isWarned ? () => setIsWarned(true) : closeDialog}
      onKeyDown={onKeyDown}
      actions={
        <>
          {isWarned ? (
            <p role="alert" className="grow flag">
              Your edits are not saved. Press Escape again to discard them.
            </p>
          ) : (
            <Coverage made={made} toolCount={tools.filter(({ definition }) => definition).length} />
          )}
          <Button onClick={closeDialog}>Cancel</Button>
          <Button disabled={!canSave} onClick={() => submit(save)}>
            Save list
          </Button>
          <Button
            autoFocus={!first}
            look="primary"
            icon={Radar}
            disabled={!canRun || made.length === 0}
            onClick={() => submit(run)}
          >
            {made.length === 0 ? 'Nothing to call' : `Make ${countOf(made.length, 'call')}`}
          </Button>
        </>
      }
    >
      {fields.length > 0 && (
        <ProbeValues
          connection={connection}
          fields={fields}
          first={first}
          values={draft.values}
          onChange={editor.setValues}
        />
      )}
      <ProbeList
        calls={draft.calls}
        skipped={draft.skipped}
        refused={draft.refused}
        tools={tools}
        error={editor.error}
        open={open}
        setOpen={setOpen}
        setCalls={editor.setCalls}
      />
    </Dialog>
  );
}

function Coverage({ made, toolCount }: { made: DraftCall[]; toolCount: number }): ReactNode {
  const risky = made.filter(({ refusal }) => refusal).length;
  return (
    <div className="grow">
      <p role="status">
        <strong>
          Weighs {formatCount(new Set(made.map(({ tool }) => tool)).size)} of {countOf(toolCount, 'tool')}
        </strong>
        {risky > 0 && <span className="flag"> · {countOf(risky, 'call')} may not be safe</span>}
      </p>
      <p className="small muted truncate">
        Probe picks tools whose names say that they only read. A name is no proof.
      </p>
    </div>
  );
}
