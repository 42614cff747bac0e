import { Ban, Pencil, Scale, SquareArrowOutUpRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CallDetail } from '../../shared/measure/views';
import { formatBytes, formatExactBytes, formatMs, formatRatio } from '../../shared/text/format';
import { meaningOf } from '../../shared/text/glossary';
import { Badge, LinkButton } from '../../shared/views/parts';
import { AtModel } from '../message/at-model';
import { CallFailure } from '../message/call-failure';
import { FrameTokenCount, LargestFinding } from '../message/frame-notes';
import { ResultReader } from '../message/reader/result-reader';
import { editCall } from '../state/edit-call';
import { showAnatomy, showFrame } from '../state/frame-selection';
import { useConnection, type SessionProps } from '../state/library';
import { useSignInNeed } from '../state/sign-in';
import { useBench } from '../state/workbench';
import { IconButton } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { attempt } from '../ui/notices';
import { formatClock } from '../ui/time';

export function CallResult({ session, report, calls }: SessionProps & { calls: CallDetail[] }): ReactNode {
  // After a probe, the heaviest of a tool's calls is the one to see.
  const follows = useBench(report.header.label).follows === session;
  const isHeaviest = (call: CallDetail): boolean =>
    call.outcome === 'succeeded' && call.returnedBytes === report.delivered.max;
  const [index, setIndex] = useState(() => (follows ? Math.max(0, calls.findIndex(isHeaviest)) : 0));
  const need = useSignInNeed(session);
  const isIdle = useConnection(session)?.pending.length === 0;
  const call = calls[index];
  if (!call) {
    return (
      <EmptyState icon={Scale} title="Not called">
        A call’s result appears here, with its size.
      </EmptyState>
    );
  }
  const succeeded = call.outcome === 'succeeded';
  const noResult =
    call.outcome === 'unanswered' && report.state === 'live' && !(need && isIdle) ? (
      <EmptyState icon="busy" title="Waiting for the result" />
    ) : (
      <EmptyState icon={Ban} title="No result came" />
    );
  return (
    <section className="fill" aria-label="Call result">
      <header className="call-figures">
        {call.resultRow !== null && (
          <strong className={succeeded ? 'delivered' : ''}>{formatExactBytes(call.returnedBytes)}</strong>
        )}
        {!succeeded && (
          <Badge tone={call.outcome === 'errored' ? 'failure' : 'neutral'}>{call.outcome}</Badge>
        )}
        {succeeded && report.declared && (
          <Badge tone="delivered" meaning={meaningOf('ratio')}>
            {formatRatio(call.returnedBytes / report.declared.bytes)}
            <span className="if-wide"> declared</span>
          </Badge>
        )}
        <span className="grow" />
        {calls.length > 1 && (
          <select
            aria-label="Earlier calls"
            value={index}
            onChange={(event) => setIndex(Number(event.target.value))}
          >
            {calls.map(({ startedMs, returnedBytes }, at) => (
              <option key={at} value={at}>
                {at === 0 ? 'Latest' : `${formatClock(startedMs)} · ${formatBytes(returnedBytes)}`}
              </option>
            ))}
          </select>
        )}
        <IconButton
          icon={Pencil}
          label="Edit and send again"
          onClick={() => attempt(editCall(session, call.requestRow))}
        />
        <IconButton
          icon={SquareArrowOutUpRight}
          label="Open in Frames"
          onClick={() => showFrame(session, call.resultRow ?? call.requestRow)}
        />
      </header>
      {call.resultRow === null ? (
        <CallFailure session={session} row={call.requestRow} otherwise={noResult} />
      ) : (
        <>
          <CallFailure session={session} row={call.resultRow} besideReply />
          <ResultBody key={call.resultRow} session={session} row={call.resultRow} ms={call.ms} />
        </>
      )}
    </section>
  );
}

function ResultBody({ session, row, ms }: { session: string; row: number; ms: number | null }): ReactNode {
  return (
    <>
      <div className="result-facts small">
        <p className="row muted">
          {ms !== null && <span className="number">{formatMs(ms)}</span>}
          <span className="grow truncate">
            <FrameTokenCount session={session} row={row} />
          </span>
          <LinkButton aria-description={meaningOf('anatomy')} onClick={() => showAnatomy(session, row)}>
            Anatomy
          </LinkButton>
        </p>
        <LargestFinding session={session} row={row} />
      </div>
      <AtModel session={session} subject={{ kind: 'result', row }}>
        {(reader) => <ResultReader session={session} row={row} reader={reader} />}
      </AtModel>
    </>
  );
}
