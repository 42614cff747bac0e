import type { CallTable } from './call-table';
import type { CallOutcome } from './report';
import type { SessionFold } from './session-fold';
import type { Budget } from './views';

const MAX_DOTS = 2000;
const MAX_STEPS = 500;
/** Finer than a pixel on any log axis that we draw. */
const MAX_SLOTS_PER_SERIES = 400;

/** The answered calls of one tool with one outcome. Calls are given by their indexes. */
interface Series {
  smallest: number;
  largest: number;
  leastBytes: number;
  mostBytes: number;
  /** The first call in each stretch of the log axis. */
  slots: (number | undefined)[];
}

/** Of each series, the two extremes, and one call for each stretch of the log axis between them. */
function thinDots(table: CallTable): number[] {
  const byTool = new Map<string, Partial<Record<CallOutcome, Series>>>();
  const all: Series[] = [];
  const eachAnswered = (visit: (series: Series, call: number, bytes: number) => void): void => {
    for (let call = 0; call < table.length; call++) {
      if (table.resultRow(call) === null) continue;
      const [tool, outcome, bytes] = [table.tool(call), table.outcome(call), table.returnedBytes(call)];
      let ofTool = byTool.get(tool);
      if (!ofTool) byTool.set(tool, (ofTool = {}));
      let series = ofTool[outcome];
      if (!series) {
        series = { smallest: call, largest: call, leastBytes: bytes, mostBytes: bytes, slots: [] };
        all.push((ofTool[outcome] = series));
      }
      visit(series, call, bytes);
    }
  };

  const first: number[] = [];
  eachAnswered((series, call, bytes) => {
    if (first.length <= MAX_DOTS) first.push(call);
    if (bytes < series.leastBytes) Object.assign(series, { smallest: call, leastBytes: bytes });
    if (bytes > series.mostBytes) Object.assign(series, { largest: call, mostBytes: bytes });
  });
  if (first.length <= MAX_DOTS) return first;

  const last = Math.min(MAX_SLOTS_PER_SERIES, Math.max(2, Math.floor(MAX_DOTS / all.length))) - 1;
  eachAnswered(({ leastBytes, mostBytes, slots }, call, bytes) => {
    if (leastBytes === mostBytes) return;
    slots[Math.round((Math.log(bytes / leastBytes) / Math.log(mostBytes / leastBytes)) * last)] ??= call;
  });
  return all
    .flatMap(({ smallest, largest, slots }) =>
      smallest === largest
        ? largest
        : [smallest, ...slots.slice(1, last).flatMap((call) => call ?? []), largest],
    )
    .sort((a, b) => table.requestRow(a) - table.requestRow(b));
}

/** A step stays if it is the first, the last, or moves the curve visibly along either axis. */
function buildCumulative({ rows, declaredHistory }: SessionFold): Budget['cumulative'] {
  /** `declared` is given for a listing's step alone. */
  const eachStep = (visit: (row: number, declared?: number) => void): void => {
    const { length } = declaredHistory;
    for (let row = 0, next = 0; row < rows.length; row++) {
      if (next < length && declaredHistory[next]!.row === row) visit(row, declaredHistory[next++]!.bytes);
      else if (rows.hasTag(row, 'delivered')) visit(row);
    }
  };
  const total = { steps: 0, bytes: 0, firstRow: 0, lastRow: 0 };
  eachStep((row) => {
    if (total.steps++ === 0) total.firstRow = row;
    total.lastRow = row;
    total.bytes += rows.bytes(row);
  });
  const start = rows.t(total.firstRow);
  const duration = rows.t(total.lastRow) - start || 1;
  const cellsPerAxis = MAX_STEPS / 2 - 1;

  const steps: Budget['cumulative'] = [];
  const passed = { declared: 0, delivered: 0, bytes: 0, cell: -1 };
  eachStep((row, declared) => {
    const [t, bytes] = [rows.t(row), rows.bytes(row)];
    if (declared === undefined) passed.delivered += bytes;
    else passed.declared = declared;
    passed.bytes += bytes;
    const cell =
      Math.floor(((t - start) / duration) * cellsPerAxis) +
      Math.floor((passed.bytes / total.bytes) * cellsPerAxis);
    if (total.steps > MAX_STEPS && cell <= passed.cell && row < total.lastRow) return;
    passed.cell = cell;
    steps.push({ t, declared: passed.declared, delivered: passed.delivered, row });
  });
  return steps;
}

export function buildBudget(fold: SessionFold): Budget {
  const { callTable: table } = fold;
  return {
    dots: thinDots(table).map((call) => ({
      tool: table.tool(call),
      bytes: table.returnedBytes(call),
      outcome: table.outcome(call),
      row: table.resultRow(call)!,
    })),
    cumulative: buildCumulative(fold),
  };
}
