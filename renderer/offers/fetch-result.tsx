import { Ban, Scale, SquareArrowOutUpRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { OfferFetch } from '../../shared/offers/offers';
import { formatBytes, formatExactBytes, formatMs } from '../../shared/text/format';
import { Badge } from '../../shared/views/parts';
import { ResultReader } from '../message/reader/result-reader';

import { showFrame } from '../state/frame-selection';
import { IconButton } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { formatClock } from '../ui/time';

interface FetchResultProps {
  session: string;
  fetches: OfferFetch[];
  isWaiting: boolean;
}

export function FetchResult({ session, fetches, isWaiting }: FetchResultProps): ReactNode {
  const [index, setIndex] = useState(0);
  const fetched = fetches[index];
  if (isWaiting && !fetched?.reply) return <EmptyState icon="busy" title="Waiting for the result" />;
  if (!fetched) {
    return (
      <EmptyState icon={Scale} title="No result yet">
        It appears here, with its size.
      </EmptyState>
    );
  }
  const { reply, cancelled, requestRow } = fetched;
  return (
    <section className="fill" aria-label="Fetched result">
      <header className="call-figures">
        {reply && <strong>{formatExactBytes(reply.bytes)}</strong>}
        {reply?.failed && <Badge tone="failure">errored</Badge>}
        {cancelled && <Badge>cancelled</Badge>}
        <span className="grow truncate small muted">
          {typeof reply?.ms === 'number' && formatMs(reply.ms)}
        </span>
        {fetches.length > 1 && (
          <select
            aria-label="Earlier results"
            value={index}
            onChange={(event) => setIndex(Number(event.target.value))}
          >
            {fetches.map((other, at) => (
              <option key={at} value={at}>
                {at === 0
                  ? 'Latest'
                  : `${formatClock(other.startedMs)} · ${other.reply ? formatBytes(other.reply.bytes) : 'no result'}`}
              </option>
            ))}
          </select>
        )}
        <IconButton
          icon={SquareArrowOutUpRight}
          label="Open in Frames"
          onClick={() => showFrame(session, reply?.row ?? requestRow)}
        />
      </header>
      {reply ? (
        <ResultReader session={session} row={reply.row} />
      ) : (
        <EmptyState icon={Ban} title="No result has come" />
      )}
    </section>
  );
}
