import { bisect } from '../collections';
import type { MessageFacts } from '../recording/records';
import { Column, HashColumn } from './column';
import type { Call, CallOutcome } from './report';
import { elapsedMs, type RowTable } from './row-table';

const OUTCOMES: readonly CallOutcome[] = ['unanswered', 'succeeded', 'errored', 'cancelled'];

/** Beside the tables, so that storing a table does not store its calls twice. */
const lists = new WeakMap<CallTable, Call[]>();

/** Empty when it is not known. */
export function argumentsHashOf(facts: MessageFacts): string {
  return (facts.args_masked ? facts.keyed_hash : (facts.hash ?? facts.keyed_hash)) ?? '';
}

/** Every tool call of a session, in columns and in the order of their first requests. The rows tell the rest. */
export class CallTable {
  length = 0;
  readonly hashes = new HashColumn();
  private readonly firstRows = new Column();
  /** How far the request that counts comes after the first. */
  private readonly requestSteps = new Column();
  /** How far the result comes after the first request. 0 stands for none. */
  private readonly resultSteps = new Column();
  private readonly argumentsBytes = new Column();
  private readonly masked = new Column();
  private readonly outcomes = new Column();
  private readonly payloadBytes = new Column();
  private readonly laterRounds = new Column();

  constructor(private readonly rows: RowTable) {}

  /** A new object each time. */
  get(call: number): Call {
    return {
      tool: this.tool(call),
      argumentsBytes: this.argumentsBytes.get(call),
      argumentsHash: this.hashes.get(call),
      argumentsMasked: this.masked.get(call) === 1,
      outcome: this.outcome(call),
      returnedBytes: this.returnedBytes(call),
      payloadBytes: this.payloadBytes.get(call),
      startedMs: this.startedMs(call),
      ms: this.ms(call),
      rounds: this.laterRounds.get(call) + 1,
      requestRow: this.requestRow(call),
      resultRow: this.resultRow(call),
    };
  }

  /** An object for every call, which takes five times the room. Each changes in place until it has its outcome. */
  list(): readonly Call[] {
    const list = lists.get(this) ?? [];
    lists.set(this, list);
    while (list.length < this.length) list.push(this.get(list.length));
    return list;
  }

  /** The indexes of the calls that pass. */
  where(test: (call: number) => boolean): number[] {
    const found: number[] = [];
    for (let call = 0; call < this.length; call++) if (test(call)) found.push(call);
    return found;
  }

  /** The index of the call whose request or result is in this row. */
  atRow(row: number): number | undefined {
    const later = bisect(0, this.length, (call) => this.firstRows.get(call) <= row);
    for (let call = later - 1; call >= 0; call--)
      if (this.requestRow(call) === row || this.resultRow(call) === row) return call;
    return undefined;
  }

  tool(call: number): string {
    return this.rows.tool(this.firstRows.get(call)) ?? '';
  }

  outcome(call: number): CallOutcome {
    return OUTCOMES[this.outcomes.get(call)]!;
  }

  startedMs(call: number): number {
    return this.rows.t(this.firstRows.get(call));
  }

  requestRow(call: number): number {
    return this.firstRows.get(call) + this.requestSteps.get(call);
  }

  resultRow(call: number): number | null {
    const step = this.resultSteps.get(call);
    return step === 0 ? null : this.firstRows.get(call) + step;
  }

  returnedBytes(call: number): number {
    const row = this.resultRow(call);
    return row === null ? 0 : this.rows.bytes(row);
  }

  ms(call: number): number | null {
    const row = this.resultRow(call);
    return row === null ? null : elapsedMs(this.startedMs(call), this.rows.t(row));
  }

  /** Adds an unanswered call. */
  append(request: MessageFacts, row: number): number {
    const call = this.length++;
    this.firstRows.set(call, row);
    this.argumentsBytes.set(call, request.args ?? 2);
    this.hashes.set(call, argumentsHashOf(request));
    this.masked.set(call, request.args_masked === true ? 1 : 0);
    return call;
  }

  setRequestRow(call: number, row: number): void {
    this.change(this.requestSteps, call, row - this.firstRows.get(call));
  }

  setResult(call: number, row: number | null, payloadBytes: number): void {
    this.payloadBytes.set(call, payloadBytes);
    this.change(this.resultSteps, call, row === null ? 0 : row - this.firstRows.get(call));
  }

  setOutcome(call: number, outcome: CallOutcome): void {
    this.change(this.outcomes, call, OUTCOMES.indexOf(outcome));
  }

  addRound(call: number): void {
    this.change(this.laterRounds, call, this.laterRounds.get(call) + 1);
  }

  private change(column: Column, call: number, value: number): void {
    column.set(call, value);
    const listed = lists.get(this)?.[call];
    if (listed) Object.assign(listed, this.get(call));
  }
}
