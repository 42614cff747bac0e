import { FileX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CallAddress } from '../../shared/history/conversation';
import { revealInvisible } from '../../shared/text/invisible';
import { TextReader } from '../message/reader/result-reader';
import { useQuery } from '../state/use-query';
import { Awaiting, EmptyState } from '../ui/empty-state';
import './conversations.css';

/** A result as its model got it, read from the host's own file. It fills its parent. */
export function CallText({ host, conversation, call }: CallAddress): ReactNode {
  const { data, error, loading } = useQuery('getObservedText', { host, conversation, call });
  if (loading || !data) return <Awaiting what="the host’s transcript" error={loading ? undefined : error} />;
  if ('missing' in data)
    return (
      <EmptyState icon={FileX} title="Its text cannot be shown">
        {revealInvisible(data.missing)}
      </EmptyState>
    );
  return (
    <div className="fill call-text">
      {data.text === '' ? (
        <EmptyState icon={FileX} title="The model got no text" />
      ) : (
        <TextReader label="What the model got" text={data.text} />
      )}
      <footer className="status-bar">
        <span className="truncate">
          {data.isClipped && 'Only its start is shown. '}
          Read from the host’s file, with secrets masked. Weighbridge keeps no copy.
        </span>
      </footer>
    </div>
  );
}
