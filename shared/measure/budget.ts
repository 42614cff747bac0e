import type { Call } from './report';
import type { SessionFold } from './session-fold';
import type { Budget } from './views';

const MAX_DOTS = 2000;
const MAX_STEPS = 500;
/** Finer than a pixel on any log axis that we draw. */
const MAX_SLOTS_PER_SERIES = 400;

/** The answered calls of one tool with one outcome. */
interface Series {
  calls: Call[];
  smallest: Call;
  largest: Call;
}

function groupIntoSeries(calls: Call[]): Series[] {
  const byTool = new Map<string, Partial<Record<Call['outcome'], Series>>>();
  for (const call of calls) {
    let ofTool = byTool.get(call.tool);
    if (!ofTool) byTool.set(call.tool, (ofTool = {}));
    const series = (ofTool[call.outcome] ??= { calls: [], smallest: call, largest: call });
    series.calls.push(call);
    if (call.returnedBytes < series.smallest.returnedBytes) series.smallest = call;
    if (call.returnedBytes > series.largest.returnedBytes) series.largest = call;
  }
  return [...byTool.values()].flatMap((ofTool) => Object.values(ofTool));
}

/** The two extremes, and one call for each stretch of the log axis between them. */
function thinSeries({ calls, smallest, largest }: Series, slots: number): Call[] {
  const range = Math.log(largest.returnedBytes / smallest.returnedBytes);
  if (range === 0) return [largest];
  const kept = new Array<Call | undefined>(slots).fill(undefined);
  kept[0] = smallest;
  kept[slots - 1] = largest;
  for (const call of calls) {
    kept[Math.round((Math.log(call.returnedBytes / smallest.returnedBytes) / range) * (slots - 1))] ??= call;
  }
  return kept.filter((call) => call !== undefined);
}

function thinDots(calls: Call[]): Call[] {
  if (calls.length <= MAX_DOTS) return calls;
  const series = groupIntoSeries(calls);
  const slots = Math.min(MAX_SLOTS_PER_SERIES, Math.max(2, Math.floor(MAX_DOTS / series.length)));
  return series.flatMap((one) => thinSeries(one, slots)).sort((a, b) => a.requestRow - b.requestRow);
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
  const answered = fold.calls.filter((call) => call.resultRow !== null);
  return {
    dots: thinDots(answered).map(({ tool, returnedBytes, outcome, resultRow }) => ({
      tool,
      bytes: returnedBytes,
      outcome,
      row: resultRow!,
    })),
    cumulative: buildCumulative(fold),
  };
}
