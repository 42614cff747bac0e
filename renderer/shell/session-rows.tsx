import { ChevronDown, ChevronRight, CircleAlert, FileText, KeyRound, Pin } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { ListedSession } from '../../shared/measure/session-list';
import { countOf, formatBytes, formatCount, formatRatio } from '../../shared/text/format';
import { meaningOf } from '../../shared/text/glossary';
import { revealInline } from '../../shared/text/invisible';
import { StartingFor } from '../message/starting';
import { useServerSettings } from '../state/edit-loop';
import { hostOf, useConnection } from '../state/library';
import { useSessionName } from '../state/session-names';
import { Spinner } from '../ui/empty-state';
import { shortLabel } from '../ui/short-label';
import { formatAge, formatDateTime } from '../ui/time';
import { ChangeMark } from './change-mark';
import { troubleOf, type SessionGroup } from './session-groups';

interface GroupHeadingProps extends ComponentProps<'div'> {
  group: SessionGroup;
  isFolded: boolean;
}

/** Folded, it is the one option that stands for its sessions. Unfolded, its group's name says it all. */
export function GroupHeading({ group, isFolded, ...rest }: GroupHeadingProps): ReactNode {
  const { label, sessions, live } = group;
  const hasFailed = troubleOf(sessions[0]!) === 'failed';
  const summary = [
    shortLabel(label),
    countOf(sessions.length, 'session'),
    ...(live > 0 ? [`${formatCount(live)} live`] : []),
    ...(hasFailed ? ['the newest failed'] : []),
  ].join(', ');
  const meaning = isFolded
    ? { role: 'option', 'aria-selected': false, 'aria-label': `${summary}, folded` }
    : { 'aria-hidden': true };
  return (
    <div className="sidebar-item session-row session-group" title={summary} {...meaning} {...rest}>
      <span className="sidebar-mark">{isFolded ? <ChevronRight /> : <ChevronDown />}</span>
      <span className="truncate">{shortLabel(label)}</span> {live > 0 && <span className="dot live" />}
      {hasFailed && (
        <span className="sidebar-mark">
          <CircleAlert className="failure" />
        </span>
      )}
      <span className="number small muted">{formatCount(sessions.length)}</span>
    </div>
  );
}

interface SessionItemProps extends ComponentProps<'div'> {
  session: ListedSession;
  now: number;
  isShown: boolean;
}

export function SessionItem({ session, now, isShown, ...rest }: SessionItemProps): ReactNode {
  const { id, label, declaredBytes, delivered, startedAt } = session;
  const isRunning = (useConnection(id)?.phase ?? 'closed') !== 'closed';
  const isPinned = useServerSettings(label)?.pinned_session === id;
  const name = useSessionName(id);
  const host = revealInline(hostOf(session.origin, session.clientName) ?? '');
  const declared = declaredBytes === null ? '' : formatBytes(declaredBytes);
  const detail = [troubleOf(session), host || (!session.failure && declared)].filter(Boolean).join(' · ');
  const facts = [
    name,
    revealInline(label),
    host,
    formatDateTime(startedAt),
    declared && `declares ${declared}`,
  ];
  return (
    <div
      className="sidebar-item session-row session-item"
      role="option"
      aria-selected={isShown}
      title={facts.filter(Boolean).join(', ')}
      {...rest}
    >
      <span className="sidebar-mark">{isPinned ? <Pin aria-label="Pinned" /> : markOf(session)}</span>
      <span className="session-server">{shortLabel(label)} </span>
      <span className="truncate small session-when">
        {name && <b>{name} · </b>}
        {session.starting ? <StartingFor since={startedAt} /> : whenOf(session, now)}{' '}
      </span>
      <span
        className="truncate small muted session-detail"
        title={detail && detail === declared ? meaningOf('declared') : undefined}
      >
        {isShown || isRunning ? <ChangeMark session={id} label={label} otherwise={detail} /> : detail}
      </span>
      {declaredBytes !== null && delivered.n > 0 && (
        <span className="number small delivered" title={meaningOf('ratio')}>
          {formatRatio(delivered.max / declaredBytes)}
        </span>
      )}
    </div>
  );
}

const DAY_MS = 24 * 3_600_000;
const DAY_AND_TIME = new Intl.DateTimeFormat(undefined, {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

/** A server has many sessions in a day, so an older one has its time too. */
function whenOf({ state, startedAt }: ListedSession, now: number): string {
  if (state === 'live') return 'live';
  const started = Date.parse(startedAt);
  return now - started >= DAY_MS ? DAY_AND_TIME.format(started) : formatAge(startedAt, now);
}

function markOf(session: ListedSession): ReactNode {
  const { state, failure, external } = session;
  if (failure) return troubleOf(session) === 'failed' ? <CircleAlert className="failure" /> : <KeyRound />;
  if (session.starting) return <Spinner />;
  if (state === 'live') return <span className="dot live" />;
  return external ? <FileText /> : <span className="dot" style={{ opacity: 0.4 }} />;
}
