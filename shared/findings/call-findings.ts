import { groupsOf } from '../collections';
import type { CallTable } from '../measure/call-table';
import type { Call } from '../measure/report';
import { countOf } from '../text/format';
import { totalSavings } from './model-savings';
import type { Reading } from './readings';
import { adviceFor, MIN_SAVED_BYTES, type ResultFinding, type ResultFindingKind } from './result-findings';
import { hazard, type SessionFinding } from './session-findings';

/** What reading one result's body showed. */
export interface Examined {
  call: Call;
  findings: ResultFinding[];
  /** Of the hosts that the session is held to, where the rule is known. */
  readings: Reading[];
  payloadHash: string;
  /** How it breaks its outputSchema. */
  breach: string | undefined;
  schemaUnchecked: boolean;
}

const SAVINGS: Record<ResultFindingKind, string> = {
  'sent-twice': 'The same data is sent as text and as structuredContent',
  'pretty-printed': 'JSON is laid out with white space',
  'dominant-field': 'One field takes most of the bytes',
};

export const replies = (count: number): string => countOf(count, 'reply', 'replies');

export function largest<Item>(items: Item[], sizeOf: (item: Item) => number): Item {
  return items.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a));
}

export function savingsByTool(examined: Examined[]): SessionFinding[] {
  const all = examined.flatMap(({ call, findings }) => findings.map((finding) => ({ ...finding, call })));
  return groupsOf(all, ({ kind, call }) => `${kind} ${call.tool}`).map((group) => {
    const { kind, call, path } = largest(group, ({ savedBytes }) => savedBytes);
    return {
      kind,
      severity: 'saving',
      tool: call.tool,
      text: `${SAVINGS[kind]} in ${replies(group.length)}.`,
      advice: adviceFor(kind, [...new Set(group.flatMap(({ losers }) => losers))]),
      hosts: [],
      detail: path ?? null,
      count: group.length,
      savedBytes: group.reduce((sum, { savedBytes }) => sum + savedBytes, 0),
      modelSavings: totalSavings(group.map(({ modelSavings }) => modelSavings)),
      row: call.resultRow!,
    };
  });
}

/** Most calls of a long session are made once, and are spared an object, a key and a group of their own. */
function mayRecur({ hashes }: CallTable, calls: number[]): number[] {
  const sorted = new Uint32Array(calls.length).map((_, index) => hashes.shortened(calls[index]!)).sort();
  const recurring = new Set(sorted.filter((short, index) => short === sorted[index + 1]));
  return calls.filter((call) => recurring.has(hashes.shortened(call)));
}

/** A call whose answer changed was worth making again. Unread bodies can be compared only by size. */
export function repeatedCalls(table: CallTable, succeeded: number[], examined: Examined[]): SessionFinding[] {
  const read = new Map(examined.map((result) => [result.call.resultRow, result]));
  const repeats = groupsOf(
    mayRecur(table, succeeded)
      .map((call) => table.get(call))
      .filter(({ argumentsHash }) => argumentsHash !== ''),
    (call) =>
      `${call.argumentsHash} ${read.get(call.resultRow)?.payloadHash ?? call.payloadBytes} ${call.tool}`,
  ).flatMap((group) => group.slice(1));
  return groupsOf(repeats, ({ tool }) => tool)
    .map((group) => {
      const { tool, resultRow } = largest(group, ({ returnedBytes }) => returnedBytes);
      const reply = group.every((call) => read.has(call.resultRow))
        ? 'the same result'
        : 'a result of the same size';
      return {
        kind: 'repeated-call' as const,
        severity: 'saving' as const,
        tool,
        text: `${countOf(group.length, 'call')} repeated an earlier one’s arguments and got ${reply}.`,
        advice: null,
        hosts: [],
        detail: null,
        count: group.length,
        savedBytes: group.reduce((sum, { returnedBytes }) => sum + returnedBytes, 0),
        modelSavings: totalSavings(
          group.map(
            (call) => read.get(call.resultRow)?.readings.map(({ host, bytes }) => ({ host, bytes })) ?? [],
          ),
        ),
        row: resultRow!,
      };
    })
    .filter(({ savedBytes }) => savedBytes >= MIN_SAVED_BYTES);
}

export function schemaBreaches(examined: Examined[]): SessionFinding[] {
  const broken = examined.filter(({ breach }) => breach !== undefined);
  return groupsOf(broken, ({ call }) => call.tool).map((group) => {
    const { call, breach } = group[0]!;
    return hazard({
      kind: 'output-schema',
      severity: 'failure',
      tool: call.tool,
      text: `${replies(group.length)} broke the tool’s outputSchema, which makes the TypeScript SDK throw.`,
      detail: breach!,
      count: group.length,
      row: call.resultRow!,
    });
  });
}
