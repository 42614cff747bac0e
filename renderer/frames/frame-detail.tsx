import { Copy, Download, EyeOff, Pencil, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MessageDetail, Row } from '../../shared/measure/views';
import { formatExactBytes, formatMs, formatRatio } from '../../shared/text/format';
import { meaningOf } from '../../shared/text/glossary';
import { revealInline } from '../../shared/text/invisible';
import { LinkButton } from '../../shared/views/parts';
import { FrameAnatomy } from '../anatomy/frame-anatomy';
import { AtModel } from '../message/at-model';
import { CallFailure } from '../message/call-failure';
import { FrameTokenCount, LargestFinding } from '../message/frame-notes';
import { ResultReader } from '../message/reader/result-reader';
import { ExcerptView } from '../message/excerpt-view';
import { copyFrame, saveFrame, useMessage } from '../message/use-message';
import { editCall } from '../state/edit-call';
import { chooseDetailTab, useDetailTab, type DetailTab } from '../state/frame-selection';
import { IconButton } from '../ui/button';
import { Awaiting, EmptyState } from '../ui/empty-state';
import { attempt } from '../ui/notices';
import { Tabs, type Choice } from '../ui/tabs';
import { ExchangeView } from './exchange-view';
import { TAG_NOTES, titleOf, toneOf } from './row-labels';

interface FrameDetailProps {
  session: string;
  row: number;
  onSelect: (row: number | null) => void;
}

const isReply = ({ kind }: Row): boolean => kind === 'result' || kind === 'error';

function tabsOf({ row, parts, http }: MessageDetail): Choice<DetailTab>[] {
  const tabs: (Choice<DetailTab> | false | null)[] = [
    parts && { value: 'result', label: 'Result' },
    row.kind !== 'stray' && { value: 'message', label: 'JSON' },
    row.kind !== 'stray' && { value: 'anatomy', label: 'Anatomy', meaning: meaningOf('anatomy') },
    row.pairRow !== null && { value: 'pair', label: isReply(row) ? 'Request' : 'Reply' },
    { value: 'raw', label: 'Raw' },
    http && { value: 'http', label: 'HTTP' },
  ];
  return tabs.filter((tab) => !!tab);
}

export function FrameDetail({ session, row, onSelect }: FrameDetailProps): ReactNode {
  const chosen = useDetailTab();
  const message = useMessage(session, row);
  const tabs = message.data ? tabsOf(message.data) : [];
  const tab = tabs.find(({ value }) => value === chosen)?.value ?? tabs[0]?.value;
  const pair = useMessage(session, tab === 'pair' ? (message.data?.row.pairRow ?? null) : null);
  if (!message.data || !tab) return <Awaiting what="the frame" error={message.error} />;

  const { data: shown, error, loadMore } = tab === 'pair' ? pair : message;
  const shownRow = shown?.row.row ?? row;
  const save = (): void => attempt(saveFrame(session, shownRow));
  return (
    <section className="fill" aria-label="Frame">
      <DetailHeader session={session} row={message.data.row} http={message.data.http} onSelect={onSelect} />
      {message.data.row.method === 'tools/call' && (
        <CallFailure session={session} row={row} besideReply={tab === 'result'} />
      )}
      <Tabs
        label="Frame"
        choices={tabs}
        value={tab}
        onChange={chooseDetailTab}
        actions={
          shown?.body && (
            <div className="row frame-actions">
              <IconButton
                icon={Copy}
                label="Copy the frame"
                onClick={() => attempt(copyFrame(session, shownRow))}
              />
              <IconButton icon={Download} label="Save the frame" onClick={save} />
            </div>
          )
        }
      >
        {!shown ? (
          <Awaiting what="the frame" error={error} />
        ) : tab === 'http' && shown.http ? (
          <ExchangeView exchange={shown.http} />
        ) : !shown.body ? (
          <EmptyState icon={EyeOff} title="Not stored">
            This session was recorded without bodies. Its sizes are exact.
          </EmptyState>
        ) : tab === 'anatomy' ? (
          <FrameAnatomy key={`${session} ${shownRow}`} session={session} row={shownRow} />
        ) : tab === 'result' && shown.parts ? (
          <AtModel
            key={`${session} ${shownRow}`}
            session={session}
            subject={{ kind: 'result', row: shownRow }}
          >
            {(reader) => <ResultReader session={session} row={shownRow} reader={reader} />}
          </AtModel>
        ) : (
          <ExcerptView
            key={shown.row.row}
            label="Body"
            excerpt={shown.body}
            format={tab === 'raw' ? 'text' : 'json'}
            onMore={loadMore}
            onSave={save}
          />
        )}
      </Tabs>
    </section>
  );
}

function DetailHeader({
  session,
  row,
  http,
  onSelect,
}: Omit<FrameDetailProps, 'row'> & Pick<MessageDetail, 'row' | 'http'>): ReactNode {
  const requestRow = row.kind === 'request' ? row.row : row.pairRow;
  const { verb, subject } = titleOf(row);
  const notes = row.tags.map((tag) => TAG_NOTES[tag]).filter(Boolean);
  if (row.kind === 'stray')
    notes.push('Not JSON-RPC, so it is neither declared nor delivered. Logs belong on stderr.');
  return (
    <header className="frame-header">
      <div className="row">
        <h2 className="grow truncate mono">
          <span className={toneOf(row)}>{revealInline(verb)}</span> {revealInline(subject)}
        </h2>
        {row.method === 'tools/call' && requestRow !== null && (
          <IconButton
            icon={Pencil}
            label="Edit and send again"
            onClick={() => attempt(editCall(session, requestRow))}
          />
        )}
        <IconButton icon={X} label="Close the frame" onClick={() => onSelect(null)} />
      </div>
      <p className="row wrap small muted frame-facts">
        <strong className={toneOf(row)}>{formatExactBytes(row.bytes)}</strong>
        <FrameTokenCount session={session} row={row.row} />
        {row.ratio !== null && <span>{formatRatio(row.ratio)} declared</span>}
        {row.ms !== null && <span>{formatMs(row.ms)}</span>}
        {row.id !== null && <span className="truncate">id {revealInline(row.id)}</span>}
        {http?.failed && (
          <LinkButton className="failure" onClick={() => chooseDetailTab('http')}>
            HTTP {http.status ?? 'failed'}
          </LinkButton>
        )}
        {row.pairRow !== null && (
          <LinkButton onClick={() => onSelect(row.pairRow)}>
            Go to the {isReply(row) ? 'request' : 'reply'}
          </LinkButton>
        )}
      </p>
      {row.kind === 'result' && <LargestFinding session={session} row={row.row} />}
      {notes.length > 0 && <p className="small muted">{notes.join(' ')}</p>}
    </header>
  );
}
