import { ScrollText } from 'lucide-react';
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { LinkButton } from '../../shared/views/parts';
import { LogRow } from '../message/call-failure';
import { FailureCard } from '../message/failure-card';
import type { SessionProps } from '../state/library';
import { useQuery } from '../state/use-query';
import { Awaiting, EmptyState } from '../ui/empty-state';
import './log.css';

const PAGE_LINES = 1000;

export function LogView({ session, report }: SessionProps): ReactNode {
  const [maxLines, setMaxLines] = useState(PAGE_LINES);
  const { data: log, error } = useQuery('getLog', { session, maxLines }, 250);
  const scroller = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);

  useLayoutEffect(() => {
    if (atEnd.current) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }, [log]);

  return (
    <>
      {report.failure && (
        <div className="log-failure">
          <FailureCard session={session} failure={report.failure} />
        </div>
      )}
      {!log ? (
        <Awaiting what="the log" error={error} />
      ) : log.lines.length === 0 ? (
        <EmptyState icon={ScrollText} title="The log is empty">
          The server’s stderr and log messages appear here.
        </EmptyState>
      ) : (
        <div
          ref={scroller}
          className="scroll log mono"
          role="log"
          aria-label="Log"
          tabIndex={0}
          onScroll={({ currentTarget: box }) => {
            atEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight <= 5;
          }}
        >
          {log.truncated && (
            <LinkButton onClick={() => setMaxLines(maxLines * 4)}>Show earlier lines</LinkButton>
          )}
          {log.lines.map((line, index) => (
            <LogRow key={index} line={line} />
          ))}
        </div>
      )}
    </>
  );
}
