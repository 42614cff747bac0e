import {
  compactLog,
  describeLines,
  failedCalls,
  FAILURE_TITLES,
  type FailureSource,
} from '../../shared/measure/call-failure';
import type { JsonObject } from '../../shared/protocol/tool';
import { clip, formatCount } from '../../shared/text/format';
import { revealInline } from '../../shared/text/invisible';
import { paint } from './terminal';

const PRINTED_CALLS = 10;
const PRINTED_LINES = 12;
const JSON_CALLS = 100;

const quoted = (lines: string[]): string[] =>
  lines.map((line) => `    ${paint('dim', '│')} ${revealInline(line)}`);

/** Empty, or a section to follow a report. */
export function formatFailedCalls(source: FailureSource): string {
  const failed = failedCalls(source, PRINTED_CALLS + 1);
  if (failed.length === 0) return '';
  const blocks = failed.slice(-PRINTED_CALLS).flatMap(({ index, call, failure }) => {
    const error = (failure.error ?? 'The recording does not hold its text.').trimEnd().split(/\r?\n/);
    const lines = compactLog(failure);
    const truncated = failure.truncated || lines.length > PRINTED_LINES;
    const title = paint(failure.kind === 'cancelled' ? 'reset' : 'red', FAILURE_TITLES[failure.kind]);
    return [
      `  ${formatCount(index + 1)} ${revealInline(clip(call.tool, 48))}: ${title}`,
      // A traceback ends with its cause.
      ...quoted(error.length > PRINTED_LINES ? [error[0]!, '…', ...error.slice(2 - PRINTED_LINES)] : error),
      ...(lines.length > 0 ? [`    ${describeLines({ ...failure, truncated })}:`] : []),
      ...quoted(lines.slice(-PRINTED_LINES)),
    ];
  });
  const heading =
    failed.length > PRINTED_CALLS ? `The last ${PRINTED_CALLS} calls that failed` : 'Calls that failed';
  return `\n${[paint('bold', heading), ...blocks].join('\n')}\n`;
}

/** These names are public and permanent. `call` is a place in `calls`, from 0. */
export function failedCallsJson(source: FailureSource): JsonObject[] {
  return failedCalls(source, JSON_CALLS).map(({ index, call, failure }) => ({
    call: index,
    tool: call.tool,
    kind: failure.kind,
    error: failure.error,
    log: failure.lines.map(({ t, source, level, text }) => ({ t, source, level: level ?? null, text })),
    log_truncated: failure.truncated,
    overlapping_calls: failure.overlapping,
  }));
}
