import { Plus } from 'lucide-react';
import { memo, type KeyboardEvent, type ReactNode } from 'react';
import { blankArguments } from '../../shared/form/blank';
import { indentJson } from '../../shared/json/reformat';
import type { ToolReport } from '../../shared/measure/report';
import type { ProbePlan } from '../../shared/safety/probe-plan';
import { formatCount, formatList } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Callout, LinkButton } from '../../shared/views/parts';
import { IconButton } from '../ui/button';
import { ProbeCalls, type OpenCall } from './probe-calls';
import type { CallListEditor, Draft, DraftCall } from './use-call-list';

interface ProbeListProps
  extends Pick<Draft, 'calls' | 'skipped' | 'refused'>, Pick<CallListEditor, 'error' | 'setCalls'> {
  tools: ToolReport[];
  open?: OpenCall;
  setOpen: (open?: OpenCall) => void;
}

/** Memoised, so that typing a value does not draw hundreds of rows again for each key. */
export const ProbeList = memo(function ProbeList({
  calls: planned,
  skipped,
  refused,
  tools,
  error,
  open,
  setOpen,
  setCalls,
}: ProbeListProps): ReactNode {
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const listed = tools.filter(({ definition }) => definition);
  const calls = planned.filter(({ isWaiting }) => !isWaiting);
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
      refusal: autoCall?.allowed ? undefined : autoCall?.reason,
      source: 'saved',
    };
    setCalls((all) => [...all, call]);
    edit(call);
  };

  return (
    <div className="probe-list">
      {error && <Callout tone="failure">{revealInline(error)}</Callout>}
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
            {skipped.some(({ missing }) => missing)
              ? 'Type a value, and its calls appear here.'
              : 'No call could be planned. Add your own.'}
          </p>
        )}
      </section>
      <LeftOut skipped={skipped} refused={refused} onAdd={add} />
    </div>
  );
});

/** On a closed list, an arrow or a letter would choose a tool at once. */
function openPicker(event: KeyboardEvent<HTMLSelectElement>): void {
  if (event.ctrlKey || event.metaKey || !/^(.|Arrow.*|Page.*|Home|End)$/.test(event.key)) return;
  event.preventDefault();
  event.currentTarget.showPicker();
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
      <select
        onKeyDown={openPicker}
        aria-label="Add a call"
        value=""
        onChange={(event) => onAdd(event.target.value)}
      >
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

interface LeftOutProps extends Pick<ProbePlan, 'skipped' | 'refused'> {
  onAdd: (tool: string) => void;
}

/** The tools that have no call in the list, each with the reason. */
function LeftOut({ skipped, refused, onAdd }: LeftOutProps): ReactNode {
  const rows = (entries: ProbePlan['skipped']): ReactNode => (
    <ul className="probe-rows">
      {entries.map(({ tool, reason, missing }) => (
        <li key={tool} className="probe-row left-out">
          <span className="mono truncate" title={revealInline(tool)}>
            {revealInline(tool)}
          </span>
          <span className="muted grow prose">
            {revealInline(missing?.length ? `needs ${formatList(missing)}` : reason)}
          </span>
          <IconButton
            icon={Plus}
            label={`Write a call to ${revealInline(tool)}`}
            onClick={() => onAdd(tool)}
          />
        </li>
      ))}
    </ul>
  );
  return (
    <>
      {skipped.length > 0 && (
        <section aria-label="Skipped">
          <h3 className="eyebrow">Skipped · {formatCount(skipped.length)}</h3>
          {rows(skipped)}
        </section>
      )}
      {refused.length > 0 && (
        <section aria-label="Refused">
          <details>
            <summary>
              <span className="eyebrow">Refused · {formatCount(refused.length)}</span>{' '}
              <span className="small muted">These may not be safe, so Probe leaves them out.</span>
            </summary>
            {rows(refused)}
          </details>
        </section>
      )}
    </>
  );
}
