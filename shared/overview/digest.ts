import { hostOfClient } from '../hosts/hosts';
import { member, stringOf, tryOutline } from '../json/outline';
import { canonicalJson } from '../json/reformat';
import type { SessionReport } from '../measure/report';
import type { SessionFold } from '../measure/session-fold';

/** All that the overview needs of one session, whatever the period and the host. Times are milliseconds since 1970. */
export interface SessionDigest {
  id: string;
  label: string;
  origin: string;
  /** The config entry that was weighed. */
  entry: string | null;
  client: string | null;
  clientVersion: string | null;
  cwd: string | null;
  startedAt: number;
  endedAt: number;
  live: boolean;
  discoveryOnly: boolean;
  /** Some of its traffic went unrecorded, or cannot be read. */
  partial: boolean;
  failure: string | null;
  /** The failure's likely fix. */
  hint?: string;
  /** The newest. `hash` is of its definitions, whatever their order and spelling; a partial listing has none. */
  listing: { at: number; bytes: number; hash: string | null; tools: [name: string, bytes: number][] } | null;
  pages: { at: number; bytes: number }[];
  /** Each call that was answered, with its reply's row and size, its host's id for it, and its arguments' hash. */
  replies: {
    tool: string;
    at: number;
    row: number;
    bytes: number;
    error: boolean;
    callId: string | null;
    hash: string;
    masked: boolean;
  }[];
}

const isAnswered = (outcome: string): boolean => outcome === 'succeeded' || outcome === 'errored';

export function digestOf(
  { rows, callTable, declaredHistory, discoveryOnly }: SessionFold,
  report: SessionReport,
  hash: (text: string) => string,
  readMessage: (row: number) => Uint8Array | null,
): SessionDigest {
  const { header, declared } = report;
  const startedAt = Date.parse(header.started_at);
  const timeOf = (t: number): number => startedAt + Math.floor(t);

  const idKey = hostOfClient(report.client?.name ?? '')?.callIdKey;
  const replies = callTable
    .where((index) => isAnswered(callTable.outcome(index)))
    .flatMap((index) => {
      const call = callTable.get(index);
      const { tool, outcome, startedMs, returnedBytes: bytes, resultRow: row } = call;
      if (row === null) return [];
      const callId = idKey ? callIdIn(readMessage(call.requestRow), idKey) : null;
      return {
        tool,
        at: timeOf(startedMs),
        row,
        bytes,
        error: outcome === 'errored',
        callId,
        hash: call.argumentsHash,
        masked: call.argumentsMasked,
      };
    });

  const listed = report.tools.filter(({ definitionJson }) => definitionJson !== null);
  const definitions = listed.map(({ definitionJson }) => canonicalJson(definitionJson!)).sort();
  return {
    id: header.id,
    label: header.label,
    origin: header.origin,
    entry: header.entry ?? null,
    client: report.client?.name ?? null,
    clientVersion: report.client?.version ?? null,
    cwd: header.cwd ?? null,
    startedAt,
    endedAt: timeOf(report.durationMs),
    live: report.state === 'live',
    discoveryOnly,
    partial: report.unrecordedBytes + report.damagedBytes > 0,
    failure: report.failure?.reason ?? null,
    hint: report.failure?.hint ?? undefined,
    listing: declared && {
      at: timeOf(rows.t(declared.row)),
      bytes: declared.bytes,
      hash: declared.partial ? null : hash(definitions.join('\n')),
      tools: listed.map(({ name, bytes }) => [name, bytes]),
    },
    pages: declaredHistory.map(({ row }) => ({ at: timeOf(rows.t(row)), bytes: rows.bytes(row) })),
    replies,
  };
}

/** Null also for an id that was masked as a secret. */
function callIdIn(request: Uint8Array | null, key: string): string | null {
  const message = request && tryOutline(request, 3);
  const id = message && stringOf(request, member(member(member(message, 'params'), '_meta'), key));
  return id && /^[\w.:|-]{1,256}$/.test(id) ? id : null;
}
