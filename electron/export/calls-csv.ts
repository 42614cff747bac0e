import type { Call } from '../../shared/measure/report';
import { roundedRatio } from '../../shared/measure/spread';
import { revealInline } from '../../shared/text/invisible';

type Cell = string | number | null;

/** Where a spreadsheet would start a formula. One that splits on semicolons starts a cell after each. */
const FORMULA_START = /(^|;)(?=[\s"]{0,64}[=+\-@＝＋－＠]|[\s"]{65})/g;

export function csvCell(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = revealInline(cell).replace(FORMULA_START, "$1'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** RFC 4180, a call to a line. The column names are public and permanent. */
export function* callsCsv(calls: Call[], declaredBytes: number): Generator<string> {
  const columns = Object.entries<(call: Call) => Cell>({
    tool: (call) => call.tool,
    outcome: (call) => call.outcome,
    started_ms: (call) => call.startedMs,
    ms: (call) => call.ms,
    arguments_bytes: (call) => call.argumentsBytes,
    arguments_sha256: (call) => call.argumentsHash,
    returned_bytes: (call) => (call.resultRow === null ? null : call.returnedBytes),
    payload_bytes: (call) => (call.resultRow === null ? null : call.payloadBytes),
    ratio: (call) =>
      call.outcome === 'succeeded' && declaredBytes > 0
        ? roundedRatio(call.returnedBytes, declaredBytes)
        : null,
    request_row: (call) => call.requestRow,
    result_row: (call) => call.resultRow,
  });
  yield `${columns.map(([name]) => name).join(',')}\r\n`;
  for (const call of calls) yield `${columns.map(([, cell]) => csvCell(cell(call))).join(',')}\r\n`;
}
