import type { ListedSession } from '../../shared/measure/session-list';
import { asksForSignIn } from '../../shared/protocol/unauthorized';
import { hostOf } from '../state/library';

/** One server's sessions, newest first. */
export interface SessionGroup {
  label: string;
  sessions: ListedSession[];
  live: number;
}

/** A group's heading, or one of its sessions. */
export interface SidebarRow {
  /** Also its element's id. */
  key: string;
  group: SessionGroup;
  session?: ListedSession;
  isFolded: boolean;
}

export const keyOfSession = (id: string): string => `session-${id}`;
/** An id may hold no spaces. */
export const keyOfGroup = (label: string): string => `server-${label.replace(/[\s%]/g, encodeURIComponent)}`;

/** The sessions that have every word of the search. The server that ran last comes first. */
export function groupSessions(
  sessions: readonly ListedSession[],
  search: string,
  names: ReadonlyMap<string, string>,
): SessionGroup[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const groups = new Map<string, SessionGroup>();
  for (const session of sessions) {
    const text = words.length > 0 ? searchedText(session, names.get(session.id)) : '';
    if (!words.every((word) => text.includes(word))) continue;
    const group = groups.get(session.label) ?? { label: session.label, sessions: [], live: 0 };
    groups.set(session.label, group);
    group.sessions.push(session);
    if (session.state === 'live') group.live++;
  }
  return [...groups.values()];
}

export function troubleOf({ failure }: ListedSession): 'failed' | 'needs sign-in' | '' {
  if (!failure) return '';
  return asksForSignIn(failure) ? 'needs sign-in' : 'failed';
}

function searchedText(session: ListedSession, name?: string): string {
  const { label, origin, clientName, state, startedAt } = session;
  const marks = [state === 'live' ? 'live' : '', troubleOf(session)];
  return [label, name, session.package, hostOf(origin, clientName), ...marks, localDay(startedAt)]
    .join(' ')
    .toLowerCase();
}

function localDay(time: string): string {
  const date = new Date(time);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, '0'))
    .join('-');
}

export function rowsOf(groups: SessionGroup[], isOpen: (label: string) => boolean): SidebarRow[] {
  return groups.flatMap((group) => {
    const isFolded = !isOpen(group.label);
    const sessions = isFolded ? [] : group.sessions;
    return [
      { key: keyOfGroup(group.label), group, isFolded },
      ...sessions.map((session) => ({ key: keyOfSession(session.id), group, session, isFolded })),
    ];
  });
}

/** The keys stop at sessions, and at a folded group in place of its own. */
export const isStop = ({ session, isFolded }: SidebarRow): boolean => session !== undefined || isFolded;
