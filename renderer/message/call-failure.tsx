import type { ReactNode } from 'react';
import { compactLog, describeLines, FAILURE_TITLES } from '../../shared/measure/call-failure';
import { revealInvisible } from '../../shared/text/invisible';
import { Callout } from '../../shared/views/parts';
import { useQuery } from '../state/use-query';
import './call-failure.css';

const REST_MS = 250;

interface CallFailureProps {
  session: string;
  row: number;
  /** The reply is on show, so an error with nothing logged needs no second telling. */
  besideReply?: boolean;
  /** Shown while there is no failure to tell of. */
  otherwise?: ReactNode;
}

/** Why the call whose request or reply is at `row` failed, with the log of that moment. Nothing for any other row. */
export function CallFailure({ session, row, besideReply, otherwise }: CallFailureProps): ReactNode {
  const { data: failure, loading } = useQuery('getCallFailure', { session, row }, REST_MS);
  if (!failure || loading) return otherwise;
  const { kind, error, lines } = failure;
  const isTold = besideReply && (kind === 'tool-error' || kind === 'protocol-error');
  if (isTold && lines.length === 0) return null;
  return (
    <section className="call-failure" aria-label="Why it failed">
      <Callout tone={kind === 'cancelled' ? 'neutral' : 'failure'}>
        <strong>{FAILURE_TITLES[kind]}</strong>
        <p className="prose call-failure-text" tabIndex={0}>
          {error === null ? 'The recording does not hold its text.' : revealInvisible(error)}
        </p>
      </Callout>
      {lines.length > 0 && (
        <>
          <p className="small muted">{describeLines(failure)}</p>
          <div className="call-failure-log" tabIndex={0}>
            <pre className="mono small">{revealInvisible(compactLog(failure).join('\n'))}</pre>
          </div>
        </>
      )}
    </section>
  );
}
