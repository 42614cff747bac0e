import { GripVertical, Pencil, ShieldAlert, X } from 'lucide-react';
import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { argumentsProblem } from '../../shared/form/value';
import type { ToolReport } from '../../shared/measure/report';
import { riskOf } from '../../shared/safety/safe-call';
import { clip, formatBytes } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Badge } from '../../shared/views/parts';
import { IconButton } from '../ui/button';
import type { CallListEditor, DraftCall } from './use-call-list';

const SHOWN_CHARACTERS = 300;
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** The call whose JSON is open. The list takes `text` only while it is sound. */
export interface OpenCall {
  id: string;
  text: string;
}

export function hasFailed({ delivered, outcomes }: ToolReport): boolean {
  return delivered.n === 0 && outcomes.errored > 0;
}

interface ProbeCallsProps {
  calls: DraftCall[];
  tools: ReadonlyMap<string, ToolReport>;
  open?: OpenCall;
  onOpen: (call?: DraftCall) => void;
  onType: (open: OpenCall) => void;
  setCalls: CallListEditor['setCalls'];
}

export function ProbeCalls({ calls, tools, open, onOpen, onType, setCalls }: ProbeCallsProps): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  const [dragged, setDragged] = useState<string>();
  const [announcement, setAnnouncement] = useState('');

  const update = (id: string, change: Partial<DraftCall>): void =>
    setCalls((all) => all.map((call) => (call.id === id ? { ...call, ...change } : call)));
  const focusRow = (index: number): void => list.current?.children[index]?.querySelector('input')?.focus();
  const move = (id: string, to: number): void => {
    const target = calls[to];
    if (!target || target.id === id) return;
    setCalls((all) => {
      const [from, place] = [id, target.id].map((each) => all.findIndex((call) => call.id === each));
      return all.toSpliced(from!, 1).toSpliced(place!, 0, all[from!]!);
    });
    setAnnouncement(`Moved to place ${to + 1} of ${calls.length}`);
    requestAnimationFrame(() => document.activeElement?.scrollIntoView({ block: 'nearest' }));
  };
  const remove = (index: number): void => {
    const { id } = calls[index]!;
    focusRow(index + 1 < calls.length ? index + 1 : index - 1);
    if (open?.id === id) onOpen();
    setCalls((all) => all.filter((call) => call.id !== id));
  };
  const onKey = (event: KeyboardEvent, index: number): void => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    if (event.altKey) move(calls[index]!.id, index + step);
    else focusRow(index + step);
  };
  const type = (id: string, text: string): void => {
    onType({ id, text });
    if (!argumentsProblem(text)) update(id, { argumentsJson: text, source: 'saved' });
  };

  return (
    <>
      <ol ref={list} className="probe-rows">
        {calls.map((call, index) => {
          const name = revealInline(call.tool);
          const shown = revealInline(clip(call.argumentsJson, SHOWN_CHARACTERS).replace(/\n\s*/g, ''));
          const isOpen = open?.id === call.id;
          return (
            <li
              key={call.id}
              data-on={call.on}
              data-dragged={dragged === call.id}
              onDragOver={(event) => dragged && event.preventDefault()}
              onDragEnter={() => dragged && move(dragged, index)}
            >
              <div className="probe-row" onKeyDown={(event) => onKey(event, index)}>
                <span
                  className="probe-grip"
                  title="Drag to reorder, or press Alt+↑ or Alt+↓"
                  draggable
                  onDragStart={() => setDragged(call.id)}
                  onDragEnd={() => setDragged(undefined)}
                >
                  <GripVertical />
                </span>
                <label className="row" title={name}>
                  <input
                    type="checkbox"
                    aria-keyshortcuts="Alt+ArrowUp Alt+ArrowDown"
                    checked={call.on}
                    onChange={(event) => update(call.id, { on: event.target.checked })}
                  />
                  <span className="mono truncate">{name}</span>
                </label>
                <span className="mono muted truncate grow" title={shown}>
                  {shown}
                </span>
                <CallNotes call={call} tool={tools.get(call.tool)} />
                <IconButton
                  icon={Pencil}
                  label={`Edit ${name}`}
                  aria-expanded={isOpen}
                  onClick={() => onOpen(isOpen ? undefined : call)}
                />
                {/* A planned call would only be planned again, so it is unticked instead. */}
                {call.source === 'probe' ? (
                  <span className="probe-gap" />
                ) : (
                  <IconButton icon={X} label={`Remove ${name}`} onClick={() => remove(index)} />
                )}
              </div>
              {isOpen && <CallJson name={name} text={open.text} onChange={(text) => type(call.id, text)} />}
            </li>
          );
        })}
      </ol>
      <span className="probe-announcement" aria-live="polite">
        {announcement}
      </span>
    </>
  );
}

function CallNotes({ call, tool }: { call: DraftCall; tool?: ToolReport }): ReactNode {
  if (call.isUnlisted) return <Badge title="The server no longer lists this tool">tool is gone</Badge>;
  return (
    <>
      {call.refusal ? (
        <Badge tone="flag" icon={ShieldAlert} title={revealInline(call.refusal)}>
          {riskOf(call.refusal)}
        </Badge>
      ) : (
        call.source !== 'probe' && <Badge title="Made as written: the values do not change it">yours</Badge>
      )}
      {tool && hasFailed(tool) && (
        <span className="small failure" title="No call to this tool has succeeded in this session">
          failed
        </span>
      )}
      {tool && tool.delivered.n > 0 && (
        <span className="small number muted" title="This tool’s largest result in this session">
          {formatBytes(tool.delivered.max)}
        </span>
      )}
    </>
  );
}

interface CallJsonProps {
  name: string;
  text: string;
  onChange: (text: string) => void;
}

function CallJson({ name, text, onChange }: CallJsonProps): ReactNode {
  const problem = argumentsProblem(text);
  return (
    <div className="probe-json">
      <textarea
        autoFocus
        className="input mono"
        aria-label={`Arguments of ${name}`}
        aria-invalid={problem !== undefined}
        spellCheck={false}
        value={text}
        onChange={(event) => onChange(event.target.value)}
      />
      <p className={`small ${problem ? 'failure' : 'muted'}`}>
        {problem ? revealInline(problem) : 'Once edited, it is made exactly as written. Esc closes this.'}
      </p>
    </div>
  );
}
