import { ScrollText, SearchX } from 'lucide-react';
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import type { LogLine } from '../../shared/measure/views';
import { revealInvisible } from '../../shared/text/invisible';
import { LinkButton } from '../../shared/views/parts';
import { FailureCard } from '../message/failure-card';
import type { SessionProps } from '../state/library';
import { useQuery } from '../state/use-query';
import { Awaiting, EmptyState } from '../ui/empty-state';
import { formatClock } from '../ui/time';
import { filterLog, LogToolbar, type LogFilter } from './log-toolbar';
import './log.css';

const PAGE_LINES = 1000;

export function LogView({ session, report }: SessionProps): ReactNode {
  const [maxLines, setMaxLines] = useState(PAGE_LINES);
  const { data: log, error } = useQuery('getLog', { session, maxLines }, 250);
  const [filter, setFilter] = useState<LogFilter>({ text: '', source: 'all' });
  const lines = filterLog(log?.lines ?? [], filter);
  const showEarlier = log?.truncated && (
    <LinkButton onClick={() => setMaxLines(maxLines * 4)}>Show earlier lines</LinkButton>
  );
  const scroller = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);

  useLayoutEffect(() => {
    if (atEnd.current) scroller.current?.scrollTo(0, scroller.current.scrollHeight);
  }, [log, filter]);

  return (
    <>
      {report.failure && (
        <div className="log-failure">
          <FailureCard session={session} failure={report.failure} />
        </div>
      )}
      <LogToolbar session={session} filter={filter} onFilter={setFilter} />
      {!log ? (
        <Awaiting what="the log" error={error} />
      ) : log.lines.length === 0 ? (
        <EmptyState icon={ScrollText} title="The log is empty">
          The server’s stderr and log messages appear here.
          {report.era === 'modern' && ' This server sends log messages only once a level is set.'}
        </EmptyState>
      ) : lines.length === 0 ? (
        <EmptyState icon={SearchX} title="No line matches" actions={showEarlier} />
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
          {showEarlier}
          {lines.map((line, index) => (
            <LogRow key={index} line={line} />
          ))}
        </div>
      )}
    </>
  );
}

function LogRow({ line: { t, source, level, text } }: { line: LogLine }): ReactNode {
  return (
    <div className="log-line" data-source={source} data-level={level}>
      <span className="number muted">{formatClock(t)}</span>
      <span className="muted">{source}</span>
      <span className="prose">{revealInvisible(level ? `[${level}] ${text}` : text)}</span>
    </div>
  );
}
