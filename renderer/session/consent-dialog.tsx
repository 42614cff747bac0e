import { useState, type ReactNode } from 'react';
import type { ConnectionView } from '../../shared/ipc/server-calls';
import type { RefusedCall } from '../../shared/replay/plan-replay';
import { countOf } from '../../shared/text/format';
import { revealInline, revealInvisible } from '../../shared/text/invisible';
import { bridge } from '../bridge';
import { useLibrary } from '../state/library';
import { attempt } from '../state/notices';
import { useCall } from '../state/use-call';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Awaiting } from '../ui/empty-state';

/** Opens by itself whenever a restart or a replay holds calls that the safe-call rule refuses. */
export function ConsentPrompt(): ReactNode {
  const connection = useLibrary(({ connections }) => connections.find(({ needsConsent }) => needsConsent));
  return connection && <ConsentDialog key={connection.session} connection={connection} />;
}

function ConsentDialog({ connection: { id, label } }: { connection: ConnectionView }): ReactNode {
  const { data: refused, error } = useCall('getRefusedCalls', { connection: id });
  const [unticked, setUnticked] = useState<string[]>([]);
  const byTool = new Map<string, RefusedCall[]>();
  for (const call of refused ?? [])
    (byTool.get(call.tool) ?? byTool.set(call.tool, []).get(call.tool)!).push(call);
  const ticked = [...byTool.keys()].filter((tool) => !unticked.includes(tool));
  const answer = (tools: string[]): void => attempt(bridge.answerConsent({ connection: id, tools }));

  return (
    <Dialog
      title="Repeat calls that may write?"
      description={`The safe-call rule refuses these. A tool that you allow is repeated on ${revealInline(label)} from now on, with any arguments, until you withdraw that under More actions.`}
      onClose={() => answer([])}
      actions={
        <>
          <Button autoFocus onClick={() => answer([])}>
            Skip these
          </Button>
          <Button look="primary" disabled={ticked.length === 0} onClick={() => answer(ticked)}>
            Allow {countOf(ticked.length, 'tool')}
          </Button>
        </>
      }
    >
      {!refused && <Awaiting what="the calls" error={error} />}
      {[...byTool].map(([tool, calls]) => (
        <section key={tool} className="stack consent-tool">
          <label className="row">
            <input
              type="checkbox"
              checked={ticked.includes(tool)}
              onChange={({ target }) =>
                setUnticked(target.checked ? unticked.filter((name) => name !== tool) : [...unticked, tool])
              }
            />
            <b className="mono grow truncate">{revealInline(tool)}</b>
            <span className="small muted">{revealInline(calls[0]!.reason)}</span>
          </label>
          <pre className="code-block" tabIndex={0}>
            {revealInvisible(calls.map(({ argumentsJson }) => argumentsJson).join('\n'))}
          </pre>
        </section>
      ))}
    </Dialog>
  );
}
