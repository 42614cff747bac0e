import { useEffect, useState, type ReactNode } from 'react';
import type { SessionReport } from '../../shared/measure/report';
import { revealInline } from '../../shared/text/invisible';
import { Callout } from '../../shared/views/parts';
import './call-failure.css';

/** Most servers have answered by then, and a note would only flash. */
const SLOW_SECONDS = 2;
/** Before that, a server that has opened a port may simply not be ready. */
const HINT_SECONDS = 5;

function useSecondsSince(isoTime: string): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  return Math.max(0, Math.floor((now - Date.parse(isoTime)) / 1000));
}

/** `starting`, and the time so far. */
export function StartingFor({ since }: { since: string }): ReactNode {
  const seconds = useSecondsSince(since);
  return seconds < SLOW_SECONDS ? 'starting' : `starting · ${seconds} s`;
}

export function StartingNote({ report: { header, starting } }: { report: SessionReport }): ReactNode {
  const seconds = useSecondsSince(header.started_at);
  if (!starting || seconds < SLOW_SECONDS) return null;
  return (
    <section className="starting-note" aria-label="Starting">
      <Callout>
        <p>
          <strong>Starting, {seconds} s so far.</strong>{' '}
          {(seconds >= HINT_SECONDS && starting.hint) || 'The server has not answered yet.'}
        </p>
        {starting.stderr && <p className="mono small muted truncate">{revealInline(starting.stderr)}</p>}
      </Callout>
    </section>
  );
}
