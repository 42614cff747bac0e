// The list of sessions, as it is cached and as it reaches the window.
import { bisect } from '../collections';
import type { SessionState, SessionSummary } from './report';

export type ListedSession = Omit<SessionSummary, 'path'>;

export interface ListChange {
  changed: ListedSession[];
  removed: string[];
}

export function newestFirst(a: ListedSession, b: ListedSession): number {
  return Date.parse(b.startedAt) - Date.parse(a.startedAt) || (a.id < b.id ? 1 : -1);
}

/** `sessions` are newest first, and so is the result. */
export function withChange(sessions: ListedSession[], { changed, removed }: ListChange): ListedSession[] {
  const outdated = new Set([...removed, ...changed.map(({ id }) => id)]);
  const kept = sessions.filter(({ id }) => !outdated.has(id));
  const added = changed.toSorted(newestFirst);
  const places = added.map((each) => bisect(0, kept.length, (at) => newestFirst(kept[at]!, each) < 0));
  return kept
    .slice(0, places[0])
    .concat(added.flatMap((each, index) => [each, ...kept.slice(places[index], places[index + 1])]));
}

type Packed = [
  id: string,
  label: string,
  packageName: string | null,
  startedAt: string,
  state: SessionState,
  origin: string,
  clientName: string | null,
  declaredBytes: number | null,
  toolCount: number,
  delivered: [n: number, min: number, p50: number, p95: number, max: number],
  frames: number,
  fileBytes: number,
  failure: string | null,
  flags: number,
];

const [STARTING, DISCOVERY_ONLY, EXTERNAL] = [1, 2, 4];

/** As one text, a long list passes between threads and processes many times faster than as objects. */
export function packSessions(sessions: ListedSession[]): string {
  return JSON.stringify(
    sessions.map((each): Packed => {
      const { n, min, p50, p95, max } = each.delivered;
      return [
        each.id,
        each.label,
        each.package,
        each.startedAt,
        each.state,
        each.origin,
        each.clientName,
        each.declaredBytes,
        each.toolCount,
        [n, min, p50, p95, max],
        each.frames,
        each.fileBytes,
        each.failure,
        (each.starting ? STARTING : 0) |
          (each.discoveryOnly ? DISCOVERY_ONLY : 0) |
          (each.external ? EXTERNAL : 0),
      ];
    }),
  );
}

export function unpackSessions(text: string): ListedSession[] {
  return (JSON.parse(text) as Packed[]).map((each) => ({
    id: each[0],
    label: each[1],
    package: each[2],
    startedAt: each[3],
    state: each[4],
    origin: each[5],
    clientName: each[6],
    declaredBytes: each[7],
    toolCount: each[8],
    delivered: { n: each[9][0], min: each[9][1], p50: each[9][2], p95: each[9][3], max: each[9][4] },
    frames: each[10],
    fileBytes: each[11],
    failure: each[12],
    starting: each[13] & STARTING ? true : undefined,
    discoveryOnly: Boolean(each[13] & DISCOVERY_ONLY),
    external: Boolean(each[13] & EXTERNAL),
  }));
}
