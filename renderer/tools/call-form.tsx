import { Play, ShieldAlert } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { blankArguments } from '../../shared/form/blank';
import { argumentsProblem } from '../../shared/form/value';
import { member, sourceOf, tryOutline, utf8 } from '../../shared/json/outline';
import { indentJson } from '../../shared/json/reformat';
import { riskOf } from '../../shared/safety/safe-call';
import { revealInline } from '../../shared/text/invisible';
import { Badge } from '../../shared/views/parts';
import { bridge, shortcut } from '../bridge';
import { ArgumentsEditor } from '../form/arguments-editor';
import { AtModel } from '../message/at-model';
import { useConnection } from '../state/library';
import { setDraft, updateBench, useBench } from '../state/workbench';
import { Button } from '../ui/button';
import { Spinner } from '../ui/empty-state';
import { attempt } from '../ui/notices';
import { Tabs } from '../ui/tabs';
import { Definition } from './listing';
import { SavedCalls } from './saved-calls';
import type { ToolProps } from './tool-detail';

function inputSchemaJson(definitionJson: string | null): string {
  const bytes = utf8(definitionJson ?? '');
  const schema = member(tryOutline(bytes, 1), 'inputSchema');
  return schema ? sourceOf(bytes, schema) : '{}';
}

export function CallForm({
  session,
  report,
  tool,
  lastArguments,
}: ToolProps & { lastArguments: string | null }): ReactNode {
  const { label } = report.header;
  const [tab, setTab] = useState<'arguments' | 'definition'>('arguments');
  const connection = useConnection(session);
  const draft = useBench(label).drafts.get(tool.name);
  const schemaJson = useMemo(() => inputSchemaJson(tool.definitionJson), [tool.definitionJson]);
  const text = draft ?? (lastArguments ? indentJson(lastArguments) : blankArguments(schemaJson));
  const problem = argumentsProblem(text);
  const running = connection?.phase === 'ready' ? connection : undefined;
  const pending = running?.pending.findLast((call) => call.tool === tool.name);
  const { progress, total, message = '' } = pending?.progress ?? {};
  const status = running
    ? revealInline(pending ? message : (problem ?? shortcut('Enter')))
    : 'This window is not running the server.';

  const edit = (edited: string): void => setDraft(label, tool.name, edited);
  const call = (): void => {
    if (!running || problem || pending) return;
    setDraft(label, tool.name, text);
    updateBench(label, { tool: tool.name });
    attempt(bridge.callTool({ connection: running.id, tool: tool.name, argumentsJson: text }));
  };

  return (
    <div
      className="fill"
      onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && call()}
    >
      <Tabs
        label="Call"
        value={tab}
        onChange={setTab}
        actions={
          !tool.autoCall.allowed && (
            <Badge
              icon={ShieldAlert}
              meaning={`Called only when you say so: ${revealInline(tool.autoCall.reason)}.`}
            >
              {riskOf(tool.autoCall.reason)}
            </Badge>
          )
        }
        choices={[
          { value: 'arguments', label: 'Arguments' },
          { value: 'definition', label: 'Schema' },
        ]}
      >
        {tab === 'arguments' ? (
          <ArgumentsEditor schemaJson={schemaJson} text={text} onChange={edit} tool={tool.name} />
        ) : (
          <AtModel session={session} subject={{ kind: 'tool', tool: tool.name }}>
            {(reader) => <Definition json={tool.definitionJson ?? 'null'} kept={reader?.kept[0]} />}
          </AtModel>
        )}
      </Tabs>
      <div className="call-bar">
        {running && pending ? (
          <Button onClick={() => attempt(bridge.cancelCall({ connection: running.id, id: pending.id }))}>
            <Spinner /> Cancel
          </Button>
        ) : (
          <Button look="primary" icon={Play} disabled={!running || problem !== undefined} onClick={call}>
            Call
          </Button>
        )}
        {progress !== undefined && (
          <progress aria-label="Progress" value={total ? progress : undefined} max={total} />
        )}
        <span className={`grow truncate small ${running && problem ? 'failure' : 'muted'}`} title={status}>
          {status}
        </span>
        {connection && <SavedCalls connection={connection.id} tool={tool.name} text={text} onLoad={edit} />}
      </div>
    </div>
  );
}
