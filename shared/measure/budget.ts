import type { CallTable } from './call-table';
import type { CallOutcome } from './report';
import type { SessionFold } from './session-fold';
import type { Budget } from './views';

const MAX_DOTS = 2000;
const MAX_STEPS = 500;
/** Finer than a pixel on any log axis that we draw. */
const MAX_SLOTS_PER_SERIES = 400;

/** The answered calls of one tool with one outcome, by their indexes. */
interface Series {
  smallest: number;
  largest: number;
  kept: number[];
}

/** Of each series, the two extremes, and one call for each stretch of the log axis between them. */
function thinDots(table: CallTable, calls: number[]): number[] {
  if (calls.length <= MAX_DOTS) return calls;
  const bytesOf = (call: number): number => table.returnedBytes(call);
  const byTool = new Map<string, Partial<Record<CallOutcome, Series>>>();
  const seriesOf = calls.map((call) => {
    let ofTool = byTool.get(table.tool(call));
    if (!ofTool) byTool.set(table.tool(call), (ofTool = {}));
    const series = (ofTool[table.outcome(call)] ??= { smallest: call, largest: call, kept: [] });
    const bytes = bytesOf(call);
    if (bytes < bytesOf(series.smallest)) series.smallest = call;
    else if (bytes > bytesOf(series.largest)) series.largest = call;
    return series;
  });
  const all = [...byTool.values()].flatMap((ofTool) => Object.values(ofTool));
  const slots = Math.min(MAX_SLOTS_PER_SERIES, Math.max(2, Math.floor(MAX_DOTS / all.length)));
  const scales = new Map(all.map((series) => [series, scaleOf(series, bytesOf, slots)]));
  calls.forEach((call, index) => {
    const series = seriesOf[index]!;
    if (series.smallest !== series.largest) series.kept[scales.get(series)!(bytesOf(call))] ??= call;
  });
  return all
    .flatMap(({ smallest, largest, kept }) =>
      smallest === largest
        ? largest
        : [smallest, ...kept.slice(1, slots - 1).filter(Number.isInteger), largest],
    )
    .sort((a, b) => table.requestRow(a) - table.requestRow(b));
}

/** The slot that a size falls in. */
function scaleOf(
  { smallest, largest }: Series,
  bytesOf: (call: number) => number,
  slots: number,
): (bytes: number) => number {
  const least = bytesOf(smallest);
  const range = Math.log(bytesOf(largest) / least);
  return (bytes) => Math.round((Math.log(bytes / least) / range) * (slots - 1));
}

/** A step stays if it is the first, the last, or moves the curve visibly along either axis. */
function buildCumulative({ rows, declaredHistory }: SessionFold): Budget['cumulative'] {
  const stepRows: number[] = [];
  let totalBytes = 0;
  for (let row = 0, next = 0; row < rows.length; row++) {
    if (declaredHistory[next]?.row === row) next++;
    else if (!rows.hasTag(row, 'delivered')) continue;
    stepRows.push(row);
    totalBytes += rows.bytes(row);
  }
  if (stepRows.length === 0) return [];
  const start = rows.t(stepRows[0]!);
  const duration = rows.t(stepRows.at(-1)!) - start || 1;
  const cellsPerAxis = MAX_STEPS / 2 - 1;

  const steps: Budget['cumulative'] = [];
  let [declared, delivered, passedBytes, nextListing, lastCell] = [0, 0, 0, 0, -1];
  stepRows.forEach((row, index) => {
    if (declaredHistory[nextListing]?.row === row) declared = declaredHistory[nextListing++]!.bytes;
    else delivered += rows.bytes(row);
    passedBytes += rows.bytes(row);
    const t = rows.t(row);
    const cell =
      Math.floor(((t - start) / duration) * cellsPerAxis) +
      Math.floor((passedBytes / totalBytes) * cellsPerAxis);
    if (stepRows.length > MAX_STEPS && cell <= lastCell && index < stepRows.length - 1) return;
    lastCell = cell;
    steps.push({ t, declared, delivered, row });
  });
  return steps;
}

export function buildBudget(fold: SessionFold): Budget {
  const { callTable: table } = fold;
  const answered = table.where((call) => table.resultRow(call) !== null);
  return {
    dots: thinDots(table, answered).map((call) => ({
      tool: table.tool(call),
      bytes: table.returnedBytes(call),
      outcome: table.outcome(call),
      row: table.resultRow(call)!,
    })),
    cumulative: buildCumulative(fold),
  };
}
