import { Copy, EyeOff, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { MessageDetail, Row } from '../../shared/measure/views';
import { formatExactBytes, formatMs, formatRatio } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { ExcerptView, ResultParts } from '../message/result-parts';
import { useMessage } from '../message/use-message';
import { bridge } from '../bridge';
import { copyText } from '../state/actions';
import { attempt } from '../state/notices';
import { IconButton, LinkButton } from '../ui/button';
import { Awaiting, EmptyState } from '../ui/empty-state';
import { Tabs, type Choice } from '../ui/tabs';
import { TAG_NOTES, titleOf, toneOf } from './row-labels';

type DetailTab = 'result' | 'message' | 'pair' | 'raw';

interface FrameDetailProps {
  session: string;
  row: number;
  onSelect: (row: number | null) => void;
}

const isReply = ({ kind }: Row): boolean => kind === 'result' || kind === 'error';

function tabsOf({ row, parts }: MessageDetail): Choice<DetailTab>[] {
  const tabs: (Choice<DetailTab> | false | null)[] = [
    parts && { value: 'result', label: 'Result' },
    row.kind !== 'stray' && { value: 'message', label: 'JSON' },
    row.pairRow !== null && { value: 'pair', label: isReply(row) ? 'Request' : 'Reply' },
    { value: 'raw', label: 'Raw' },
  ];
  return tabs.filter((tab) => !!tab);
}

export function FrameDetail({ session, row, onSelect }: FrameDetailProps): ReactNode {
  const [chosen, setChosen] = useState<DetailTab>('result');
  const message = useMessage(session, row);
  const tabs = message.data ? tabsOf(message.data) : [];
  const tab = tabs.find(({ value }) => value === chosen)?.value ?? tabs[0]?.value;
  const pair = useMessage(session, tab === 'pair' ? (message.data?.row.pairRow ?? null) : null);
  if (!message.data || !tab) return <Awaiting what="the frame" error={message.error} />;

  const { data: shown, error, loadMore } = tab === 'pair' ? pair : message;
  const copy = async ({ row: { row: copied, bytes } }: MessageDetail): Promise<void> => {
    const { body } = await bridge.getMessage({ session, row: copied, maxBytes: bytes });
    await copyText(body?.text ?? '');
  };
  return (
    <section className="fill" aria-label="Frame">
      <DetailHeader row={message.data.row} onSelect={onSelect} />
      <Tabs
        label="Frame"
        choices={tabs}
        value={tab}
        onChange={setChosen}
        actions={
          shown?.body && (
            <IconButton icon={Copy} label="Copy the frame" onClick={() => attempt(copy(shown))} />
          )
        }
      >
        {!shown ? (
          <Awaiting what="the frame" error={error} />
        ) : !shown.body ? (
          <EmptyState icon={EyeOff} title="Not stored">
            This session was recorded without bodies. Its sizes are exact.
          </EmptyState>
        ) : tab === 'result' && shown.parts ? (
          <ResultParts key={shown.row.row} parts={shown.parts} onMore={loadMore} />
        ) : (
          <ExcerptView
            key={shown.row.row}
            label="Body"
            excerpt={shown.body}
            format={tab === 'raw' ? 'text' : 'json'}
            onMore={loadMore}
          />
        )}
      </Tabs>
    </section>
  );
}

function DetailHeader({ row, onSelect }: { row: Row; onSelect: (row: number | null) => void }): ReactNode {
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
        <IconButton icon={X} label="Close the frame" onClick={() => onSelect(null)} />
      </div>
      <p className="row wrap small muted frame-facts">
        <strong className={toneOf(row)}>{formatExactBytes(row.bytes)}</strong>
        {row.ratio !== null && <span>{formatRatio(row.ratio)} declared</span>}
        {row.ms !== null && <span>{formatMs(row.ms)}</span>}
        {row.id !== null && <span className="truncate">id {revealInline(row.id)}</span>}
        {row.pairRow !== null && (
          <LinkButton onClick={() => onSelect(row.pairRow)}>
            Go to the {isReply(row) ? 'request' : 'reply'}
          </LinkButton>
        )}
      </p>
      {notes.length > 0 && <p className="small muted">{notes.join(' ')}</p>}
    </header>
  );
}
