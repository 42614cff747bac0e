import { useState, type ReactNode } from 'react';
import type { CarriedCall, Context } from '../../shared/conversations/fold-context';
import { CARRIED_NOTE, callNotes, marked } from '../../shared/conversations/wording';
import { shortTokens } from '../../shared/tokens/estimate';
import { countOf, formatBytes, formatCount } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Badge, More } from '../../shared/views/parts';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { CallText } from './call-text';
import { colourOf } from './context-chart';

const FIRST_PAGE = 10;
const PAGE = 100;

function spanOf({ firstTurn, turns }: CarriedCall): string {
  if (turns === null) return 'its turns are unknown';
  if (turns === 0) return 'no turn has read it';
  const last = formatCount(firstTurn + turns - 1);
  return turns === 1 ? `read on turn ${last}` : `read on turns ${formatCount(firstTurn)} to ${last}`;
}

export function CarriedCalls({ context: { row, calls, servers } }: { context: Context }): ReactNode {
  const [limit, setLimit] = useState(FIRST_PAGE);
  const [opened, open] = useState<CarriedCall>();
  const close = (): void => open(undefined);
  return (
    <section>
      <table className="table context-table" aria-label="Calls carried longest">
        <thead>
          <tr>
            <th>
              <h3>Calls carried longest</h3>
            </th>
            <th className="number">Tokens</th>
            <th className="number">× Turns</th>
            <th className="number" title={CARRIED_NOTE}>
              = Carried
            </th>
          </tr>
        </thead>
        <tbody>
          {calls.slice(0, limit).map((call) => (
            <tr key={call.id} className="context-call" onClick={() => open(call)}>
              <td>
                <div className="row">
                  <span
                    className="dot"
                    style={{ color: colourOf(servers.findIndex(({ server }) => server === call.server)) }}
                  />
                  <button type="button" className="truncate" title="Show its text">
                    <span className="mono">{revealInline(call.tool)}</span>{' '}
                    <span className="small muted">{revealInline(call.server)}</span>
                  </button>
                  {call.error && <Badge tone="failure">error</Badge>}
                  {callNotes(call).map((note) => (
                    <Badge key={note}>{note}</Badge>
                  ))}
                </div>
              </td>
              <td className="number">{marked(formatCount(call.tokens), call.sampled)}</td>
              <td className="number" title={spanOf(call)}>
                {call.turns === null ? 'unknown' : formatCount(call.turns)}
              </td>
              <td className="number conversation-tokens">
                {call.carried === null ? 'unknown' : marked(shortTokens(call.carried), call.sampled)}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <More count={calls.length - limit} onMore={() => setLimit(limit + PAGE)} />
      {opened && (
        <Dialog
          wide
          title={revealInline(opened.tool)}
          description={[
            revealInline(opened.server),
            `${marked(countOf(opened.tokens, 'token'), opened.sampled)} (${formatBytes(opened.bytes)}) at the model`,
            spanOf(opened),
            ...callNotes(opened),
          ].join(' · ')}
          onClose={close}
          actions={<Button onClick={close}>Close</Button>}
        >
          <CallText host={row.host} conversation={row.id} call={opened.id} />
        </Dialog>
      )}
    </section>
  );
}
