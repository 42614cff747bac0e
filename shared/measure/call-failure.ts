import { member, stringOf, tryOutline } from '../json/outline';
import { clip, countOf, formatMs } from '../text/format';
import { contentParts } from './content-parts';
import { describeExit } from './diagnose';
import type { HttpExchange } from './exchanges';
import { TURNED_AWAY } from './pairing';
import type { Call, SessionReport } from './report';
import { readResult } from './result-outline';
import type { SessionFold } from './session-fold';
import type { LogLine } from './views';

const ERROR_CHARACTERS = 2000;
const MAX_LINES = 40;
const LINE_CHARACTERS = 500;
/** A server may log an error just after it has replied. */
const AFTERMATH_MS = 100;
/** Stderr is a pipe of its own, so what was written before a reply may be read after it. */
const PIPE_LAG_MS = 5;

/** Why a call did not succeed, and what was logged meanwhile. Only time links the lines to it. */
export interface CallFailure {
  kind: 'tool-error' | 'protocol-error' | 'timed-out' | 'cancelled' | 'unanswered';
  /** The server's words, or ours where it gave none. Null if the recording does not hold them. */
  error: string | null;
  /** The last lines of stderr and log messages. */
  lines: LogLine[];
  truncated: boolean;
  /** How many other calls were open while those lines came. */
  overlapping: number;
}

export const FAILURE_TITLES: Record<CallFailure['kind'], string> = {
  'tool-error': 'The tool reported an error',
  'protocol-error': 'The server answered with a protocol error',
  'timed-out': 'The call timed out',
  cancelled: 'The call was cancelled',
  unanswered: 'No result came',
};

export interface FailureSource {
  fold: SessionFold;
  report(): SessionReport;
  readMessage(row: number): Uint8Array | null;
}

/** Null for a call that succeeded, or may yet. */
export function failureOfCall(source: FailureSource, call: Call): CallFailure | null {
  const { fold } = source;
  const { state, exit } = source.report();
  const refused = refusalOf(fold, call);
  const mayBeAnswered = !refused || TURNED_AWAY.includes(refused.status!);
  const isPending = call.outcome === 'unanswered' && state === 'live' && !exit && mayBeAnswered;
  if (call.outcome === 'succeeded' || isPending) return null;
  const { callTable: calls } = fold;
  const index = calls.atRow(call.requestRow)!;
  const end = refused ? refused.t + (refused.endMs ?? refused.headMs ?? 0) : fold.endOf(index);
  let later = index + 1;
  while (later < calls.length && calls.startedMs(later) <= end) later++;
  const next = later < calls.length ? calls.startedMs(later) : Infinity;
  const until = Math.min(end + AFTERMATH_MS, Math.max(next, end + PIPE_LAG_MS));
  const { lines, truncated } = fold.sessionLog.between(call.startedMs, until, MAX_LINES);
  const overlaps = (other: number): boolean =>
    other !== index && lines.some(({ t }) => t >= calls.startedMs(other) && t <= fold.endOf(other));
  return {
    ...causeOf(source, call, end),
    lines: lines.map((line) => ({ ...line, text: clip(line.text.trimEnd(), LINE_CHARACTERS) })),
    truncated,
    overlapping: calls.where(overlaps).length,
  };
}

/** The newest `limit` failures, oldest first, each with its call's place among all calls. */
export function failedCalls(
  source: FailureSource,
  limit: number,
): { index: number; call: Call; failure: CallFailure }[] {
  const { callTable: calls } = source.fold;
  const found: ReturnType<typeof failedCalls> = [];
  for (let index = calls.length - 1; index >= 0 && found.length < limit; index--) {
    if (calls.outcome(index) === 'succeeded') continue;
    const call = calls.get(index);
    const failure = failureOfCall(source, call);
    if (failure) found.push({ index, call, failure });
  }
  return found.reverse();
}

/** The lines for a narrow place: without the wide gaps with which some loggers line up their columns. */
export function compactLog({ lines }: CallFailure): string[] {
  return lines
    .flatMap(({ level, text }) => (level ? `[${level}] ${text}` : text).split(/\r?\n/))
    .map((line) => line.replace(/ {12,}/g, '  '));
}

export function describeLines({ truncated, overlapping }: CallFailure): string {
  const what = truncated ? 'The end of what was logged at that moment' : 'Logged at that moment';
  return overlapping === 0
    ? what
    : `${what} (${countOf(overlapping, 'other call')} ran then too, so not all of it need be this call’s)`;
}

/** The exchange that ended a call with a failing status alone. */
function refusalOf({ exchanges, rows }: SessionFold, call: Call): HttpExchange | null {
  const exchange = call.outcome === 'unanswered' ? exchanges.get(rows.exchange(call.requestRow)) : null;
  return (exchange?.status ?? 0) >= 400 ? exchange : null;
}

function causeOf(source: FailureSource, call: Call, end: number): Pick<CallFailure, 'kind' | 'error'> {
  const { rows, sessionLog } = source.fold;
  const { resultRow, startedMs } = call;
  if (call.outcome === 'errored' && resultRow !== null) {
    const reply = source.readMessage(resultRow);
    const words = reply && errorIn(reply);
    return {
      kind: rows.kind(resultRow) === 'error' ? 'protocol-error' : 'tool-error',
      error: words === null ? null : clip(words, ERROR_CHARACTERS),
    };
  }
  const waited = formatMs(end - startedMs);
  if (call.outcome === 'cancelled') {
    // A host's time limit looks like any other cancellation. Only our own client says why it gave up.
    const timedOut = sessionLog
      .eventsBetween(end - AFTERMATH_MS, end + AFTERMATH_MS)
      .some(({ text }) => text.startsWith(`${call.tool} passed its time limit`));
    return { kind: timedOut ? 'timed-out' : 'cancelled', error: `No result had come after ${waited}.` };
  }
  const refused = refusalOf(source.fold, call);
  if (refused) {
    const who = refused.standIn ? 'The proxy' : 'The server';
    return {
      kind: 'unanswered',
      error: `${who} answered HTTP ${refused.status} after ${waited}, with no MCP reply.`,
    };
  }
  const { exit, failure } = source.report();
  const how = exit && !exit.stopped ? describeExit(exit) : (failure?.reason ?? 'The session ended.');
  return { kind: 'unanswered', error: `${how} The call had waited ${waited}.` };
}

/** Null if the reply cannot be read. */
function errorIn(reply: Uint8Array): string | null {
  const { error } = readResult(reply);
  const parts = contentParts(reply, 4 * ERROR_CHARACTERS);
  if (!error) return parts && parts.flatMap(({ text, mimeType }) => (mimeType ? [] : text)).join('\n');
  const fields = tryOutline(reply, 1, error);
  const message = stringOf(reply, member(fields, 'message'));
  // Its data often holds the cause.
  return message && !member(fields, 'data') ? message : (parts?.[0]?.text ?? null);
}
