import { ArrowLeftRight, Download, List, MessagesSquare } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { HOSTS } from '../../shared/hosts/hosts';
import type { ModelCall } from '../../shared/overview/model-calls';
import type { CallsPage, Total } from '../../shared/overview/selection';
import { cutsText, FATE_WORDS } from '../../shared/overview/wording';
import { shortTokens } from '../../shared/tokens/estimate';
import { countOf, formatBytes } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { Badge, More, Term } from '../../shared/views/parts';
import { bridge } from '../bridge';
import { CallText } from '../conversations/call-text';
import { PredictedText, ResultReader } from '../message/reader/result-reader';
import { useMessage } from '../message/use-message';
import { closeDialog } from '../state/dialogs';
import { showFrame } from '../state/frame-selection';
import { useLibrary } from '../state/library';
import { showView } from '../state/navigation';
import { useQuery } from '../state/use-query';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Awaiting, EmptyState } from '../ui/empty-state';
import { attempt, notify } from '../ui/notices';
import { formatDateTime } from '../ui/time';
import { BASIS_WORDS } from './figure-cells';
import { folderName, spanName, useScope } from './scope';

const PAGE = 100;
const ONLY = { errors: 'Errors of', cut: 'Cut results of', delivered: 'Recorded results of' };

interface CallsDialogProps {
  /** Null for all that Overview shows. */
  host: string | null;
  total: Total;
  /** The name of the total's period, if it has one. */
  when?: string;
}

/** The calls that one total sums, largest first, beside the text of the chosen one. */
export function CallsDialog({ host, total, when }: CallsDialogProps): ReactNode {
  const scope = { ...useScope(), host };
  const history = useLibrary((state) => state.historySerial);
  const [limit, setLimit] = useState(PAGE);
  const [chosenKey, setChosenKey] = useState<string>();
  const { data, error } = useQuery('getTotalCalls', { ...scope, ...total, offset: 0, limit }, 500, [history]);
  const chosen = data?.calls.find((call) => keyOf(call) === chosenKey) ?? data?.calls[0];
  const { row, tool, only } = total;
  const subject = [tool, row?.server, host].filter(Boolean).join(' in ') || 'all servers';
  const save = async (format: 'html' | 'csv'): Promise<void> => {
    const saved = await bridge.exportServer({ ...scope, host: host!, row: row!, format });
    if (saved) notify(`Saved to ${saved.path}`);
  };
  const facts = [when ?? spanName(scope.sinceMs), scope.project && folderName(scope.project)];
  return (
    <Dialog
      wide
      title={revealInline(`${only ? ONLY[only] : 'Calls to'} ${subject}`)}
      description={[...facts, ...(data ? describeTotal(data.total) : [])].filter(Boolean).join(' · ')}
      onClose={closeDialog}
      actions={
        <>
          {row && host !== null && !tool && !only && (
            <>
              <Button icon={Download} onClick={() => attempt(save('html'))}>
                Export HTML
              </Button>
              <Button icon={Download} onClick={() => attempt(save('csv'))}>
                Export CSV
              </Button>
              <span className="grow small muted">Figures only, to send to the server’s author.</span>
            </>
          )}
          <Button onClick={closeDialog}>Close</Button>
        </>
      }
    >
      {!data ? (
        <Awaiting what="the calls" error={error} />
      ) : !chosen ? (
        <EmptyState icon={List} title="No calls in this period" />
      ) : (
        <div className="total-calls">
          <div className="scroll">
            <ol aria-label="Calls, largest first" onKeyDown={moveByArrow}>
              {data.calls.map((call) => (
                <li key={keyOf(call)}>
                  <button
                    aria-current={call === chosen}
                    tabIndex={call === chosen ? 0 : -1}
                    onFocus={() => setChosenKey(keyOf(call))}
                  >
                    <CallLines call={call} withServer={!row} />
                  </button>
                </li>
              ))}
            </ol>
            <More count={data.total.model.calls - data.calls.length} onMore={() => setLimit(limit * 2)} />
          </div>
          <ChosenCall key={keyOf(chosen)} call={chosen} />
        </div>
      )}
    </Dialog>
  );
}

function keyOf({ host, observed, wire }: ModelCall): string {
  return JSON.stringify([host, observed ?? wire]);
}

function describeTotal(total: CallsPage['total']): (string | false)[] {
  const { model, unknown, sampled, errors, wire_bytes } = total;
  return [
    countOf(model.calls, 'call'),
    model.basis !== null &&
      `${unknown.calls > 0 ? '≥' : ''}${shortTokens(model.tokens!)} tokens at the model, ${BASIS_WORDS[model.basis]}${sampled ? ', sampled' : ''}`,
    wire_bytes > 0 && `${formatBytes(wire_bytes)} on the wire`,
    errors > 0 && countOf(errors, 'error'),
    cutsText(total),
  ];
}

function moveByArrow(event: KeyboardEvent): void {
  if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
  event.preventDefault();
  const item = (event.target as HTMLElement).closest('li');
  const next = event.key === 'ArrowDown' ? item?.nextElementSibling : item?.previousElementSibling;
  next?.querySelector('button')?.focus();
}

function CallLines({ call, withServer }: { call: ModelCall; withServer: boolean }): ReactNode {
  const { server, tool, given, error, at, project, basis, wire } = call;
  return (
    <>
      <span className="row">
        <span className="truncate mono">
          {withServer && <span className="muted">{revealInline(server)} </span>}
          {revealInline(tool)}
        </span>
        {error && <Badge tone="failure">error</Badge>}
        {given && given.fate !== 'whole' && <Badge tone="flag">{FATE_WORDS[given.fate]}</Badge>}
      </span>
      {given ? (
        <span className="number overview-model">{shortTokens(given.tokens)} tokens</span>
      ) : (
        <span className="number delivered">{wire && formatBytes(wire.bytes)}</span>
      )}
      <span className="truncate small muted">
        {formatDateTime(new Date(at).toISOString())}
        {project && ` · ${folderName(project)}`}
      </span>
      <span className="number small muted">{given ? BASIS_WORDS[basis] : 'on the wire'}</span>
    </>
  );
}

function ChosenCall({ call: { host, given, observed, wire } }: { call: ModelCall }): ReactNode {
  const id = HOSTS.find(({ name }) => name === host)?.id;
  const leaveFor = (show: () => void) => (): void => {
    closeDialog();
    show();
  };
  return (
    <section className="fill" aria-label="The chosen call">
      <header className="row">
        <p className="grow small muted">
          {given && <span className="overview-model">{formatBytes(given.bytes)} at the model</span>}
          {given && wire && ' · '}
          {wire && (
            <span className="delivered">
              {formatBytes(wire.bytes)} <Term of="on the wire" />
            </span>
          )}
        </p>
        {wire && (
          <Button
            look="quiet"
            icon={ArrowLeftRight}
            onClick={leaveFor(() => showFrame(wire.session, wire.row))}
          >
            Frame
          </Button>
        )}
        {observed && (
          <Button
            look="quiet"
            icon={MessagesSquare}
            onClick={leaveFor(() => showView({ name: 'conversations', conversation: observed.conversation }))}
          >
            Conversation
          </Button>
        )}
      </header>
      {observed ? (
        <CallText host={id!} {...observed} />
      ) : (
        wire && <RecordedText host={given ? id : undefined} {...wire} />
      )}
    </section>
  );
}

/** What the host's rule leaves of a recorded reply, or the reply itself where there is no rule. */
function RecordedText({ host, session, row }: { host?: string; session: string; row: number }): ReactNode {
  const predicted = useQuery(
    'getModelText',
    host ? { session, subject: { kind: 'result', row }, host } : null,
  );
  const recorded = useMessage(session, host ? null : row);
  const { data, error } = host ? predicted : recorded;
  if (data === undefined) return <Awaiting what="the recording" error={error} />;
  if (predicted.data) return <PredictedText label="The result" excerpt={predicted.data.excerpt} />;
  if (recorded.data?.body) return <ResultReader session={session} row={row} />;
  return <EmptyState icon={List} title="Its recording keeps sizes only" />;
}
