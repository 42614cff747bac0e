import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { indentJson } from '../../shared/json/reformat';
import { isObject } from '../../shared/protocol/tool';
import { revealInline } from '../../shared/text/invisible';
import { bridge, shortcut } from '../bridge';
import { useConnection } from '../state/library';
import { attempt } from '../state/notices';
import { setDraft, updateBench, useBench } from '../state/workbench';
import { Button } from '../ui/button';
import { CodeView } from '../ui/code-view';
import { Spinner } from '../ui/empty-state';
import { Tabs } from '../ui/tabs';
import { starterArguments } from './starter-arguments';
import type { ToolProps } from './tool-detail';

function problemWith(argumentsJson: string): string | undefined {
  try {
    return isObject(JSON.parse(argumentsJson)) ? undefined : 'The arguments must be a JSON object.';
  } catch (error) {
    return messageOf(error);
  }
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
  const text = draft ?? (lastArguments ? indentJson(lastArguments) : starterArguments(tool.definition));
  const problem = problemWith(text);
  const running = connection?.phase === 'ready' ? connection : undefined;
  const pending = running?.pending.findLast((call) => call.tool === tool.name);
  const { progress, total, message = '' } = pending?.progress ?? {};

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
        choices={[
          { value: 'arguments', label: 'Arguments' },
          { value: 'definition', label: 'Schema' },
        ]}
      >
        {tab === 'arguments' ? (
          <CodeView label="Arguments" text={text} onChange={(typed) => setDraft(label, tool.name, typed)} />
        ) : (
          <CodeView label="Definition" text={indentJson(tool.definitionJson ?? 'null')} />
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
        <span className={`grow small ${running && problem ? 'failure' : 'muted'}`}>
          {!running
            ? 'This window is not running the server.'
            : pending
              ? revealInline(message)
              : (problem ?? shortcut('Enter'))}
        </span>
      </div>
    </div>
  );
}
