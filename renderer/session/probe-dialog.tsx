import { Radar } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { blankArguments } from '../../shared/form/blank';
import { argumentsProblem } from '../../shared/form/value';
import { indentJson } from '../../shared/json/reformat';
import type { ToolReport } from '../../shared/measure/report';
import type { ConnectionView } from '../../shared/servers/connection-view';
import { countOf, formatCount } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Callout, LinkButton } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { closeDialog } from '../state/dialogs';
import { useLibrary } from '../state/library';
import { useQuery } from '../state/use-query';
import { showHeaviest } from '../state/workbench';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Awaiting } from '../ui/empty-state';
import { attempt, notify } from '../ui/notices';
import { hasFailed, ProbeCalls, type OpenCall } from './probe-calls';
import { LeftOut } from './probe-left-out';
import { ProbeValues } from './probe-values';
import { useCallList, type CallListEditor, type Draft, type DraftCall } from './use-call-list';
import { valueFields } from './value-fields';
import './probe.css';

const DESCRIPTION =
  'Probe makes the ticked calls, in order. Restart repeats the same list, and an exported gate file holds it.';

export function ProbeDialog({ connection }: { connection: string }): ReactNode {
  const server = useLibrary(({ connections }) => connections.find(({ id }) => id === connection));
  const editor = useCallList(connection);
  const report = useQuery('getReport', server ? { session: server.session } : null);
  if (server && editor.draft && report.data)
    return <ListDialog server={server} tools={report.data.tools} editor={editor} draft={editor.draft} />;
  return (
    <Dialog
      className="probe-dialog"
      title={`Probe ${revealInline(server?.label ?? '')}`}
      description={DESCRIPTION}
      onClose={closeDialog}
      // No button takes the focus yet, since an early Enter would press it.
      actions={editor.error && <Button onClick={closeDialog}>Close</Button>}
    >
      <Awaiting what="the tools" error={editor.error ?? report.error} />
    </Dialog>
  );
}

interface ListDialogProps {
  server: ConnectionView;
  tools: ToolReport[];
  editor: CallListEditor;
  draft: Draft;
}

function ListDialog({ server, tools, editor, draft }: ListDialogProps): ReactNode {
  const { id: connection, label, session } = server;
  const { setCalls } = editor;
  // Fixed at the start, so that no field moves while it is typed in.
  const [fields] = useState(() =>
    valueFields(draft, new Set(tools.filter(hasFailed).map(({ name }) => name))),
  );
  const first = fields.find(({ wants }) => wants);
  const [open, setOpen] = useState<OpenCall>();
  const [isBusy, setIsBusy] = useState(false);

  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const listed = tools.filter(({ definition }) => definition);
  const calls = draft.calls.filter(({ isWaiting }) => !isWaiting);
  const made = calls.filter(({ on, isUnlisted }) => on && !isUnlisted);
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
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    if (!(event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (canRun) submit(run);
  };
  const edit = (call?: DraftCall): void =>
    setOpen(call && { id: call.id, text: indentJson(call.argumentsJson) });
  const add = (name: string): void => {
    const { definition, autoCall } = byName.get(name) ?? {};
    const call: DraftCall = {
      id: crypto.randomUUID(),
      tool: name,
      argumentsJson: blankArguments(JSON.stringify(definition?.inputSchema ?? {})),
      // One that may write takes a tick of its own, so that a stray Enter cannot make it.
      on: autoCall?.allowed === true,
      source: 'saved',
    };
    setCalls((all) => [...all, call]);
    edit(call);
  };
  const closeEditor = (): void => {
    document.querySelector<HTMLElement>('.probe-row [aria-expanded=true]')?.focus();
    edit();
  };

  return (
    <Dialog
      className="probe-dialog"
      title={`Probe ${revealInline(label)}`}
      description={DESCRIPTION}
      onClose={open ? closeEditor : closeDialog}
      onKeyDown={onKeyDown}
      actions={
        <>
          <Coverage made={made} toolCount={listed.length} />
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
      <div className="probe-list">
        {editor.error && <Callout tone="failure">{revealInline(editor.error)}</Callout>}
        <section aria-label="Calls">
          <ListHeader calls={calls} tools={listed} setCalls={setCalls} onAdd={add} onClear={edit} />
          <ProbeCalls
            calls={calls}
            tools={byName}
            open={open}
            onOpen={edit}
            onType={setOpen}
            setCalls={setCalls}
          />
          {calls.length === 0 && (
            <p className="probe-empty muted">
              {first ? 'Type a value, and its calls appear here.' : 'No call could be planned. Add your own.'}
            </p>
          )}
        </section>
        <LeftOut skipped={draft.skipped} refused={draft.refused} onAdd={add} />
      </div>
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

interface ListHeaderProps {
  calls: DraftCall[];
  tools: ToolReport[];
  setCalls: CallListEditor['setCalls'];
  onAdd: (tool: string) => void;
  onClear: () => void;
}

function ListHeader({ calls, tools, setCalls, onAdd, onClear }: ListHeaderProps): ReactNode {
  const ticked = calls.filter(({ on }) => on).length;
  const byHand = calls.filter(({ source }) => source === 'hand').length;
  // Ticking all leaves those that may write as they are.
  const tickAll = (): void =>
    setCalls((all) => all.map((call) => ({ ...call, on: ticked === 0 && !call.refusal })));
  const clear = (): void => {
    onClear();
    setCalls((all) => all.filter(({ source }) => source !== 'hand'));
  };
  return (
    <div className="row probe-list-head">
      <input
        type="checkbox"
        aria-label="All calls"
        title={ticked > 0 ? 'Untick all' : 'Tick all that only read'}
        disabled={calls.length === 0}
        checked={ticked > 0}
        ref={(box) => {
          if (box) box.indeterminate = ticked > 0 && ticked < calls.length;
        }}
        onChange={tickAll}
      />
      <h3 className="eyebrow grow">Calls · {formatCount(calls.length)}</h3>
      {byHand > 1 && (
        <LinkButton className="small muted" onClick={clear}>
          Remove the {formatCount(byHand)} made by hand
        </LinkButton>
      )}
      <select aria-label="Add a call" value="" onChange={(event) => onAdd(event.target.value)}>
        <option value="" hidden>
          Add a call…
        </option>
        {tools.map(({ name }) => (
          <option key={name} value={name}>
            {revealInline(name)}
          </option>
        ))}
      </select>
    </div>
  );
}
