import type { MessageFacts } from '../recording/records';
import { argumentsHashOf, CallTable } from './call-table';
import type { OpenRequest } from './pairing';
import type { CallOutcome } from './report';
import type { RowTable } from './row-table';
import { Tally } from './tally';

/** Of one tool's calls that were asked for input and never resumed, older ones are forgotten. */
const MAX_AWAITING_INPUT = 1000;

interface AwaitingInput {
  call: number;
  state: string | undefined;
}

function finalOutcome(facts: MessageFacts): 'succeeded' | 'errored' | undefined {
  if (facts.kind === 'error' || facts.outcome === 'tool-error') return 'errored';
  return facts.outcome === 'task' || facts.outcome === 'input-required' ? undefined : 'succeeded';
}

/** Follows each tool call through its rounds and its task to the one frame that delivers it. */
export class Calls {
  readonly table: CallTable;
  readonly total = new Tally();
  readonly byTool = new Map<string, Tally>();
  private readonly awaitingInput = new Map<string, AwaitingInput[]>();
  private readonly tasks = new Map<string, number>();
  /** Tasks that are only known to have failed: the error itself may still be fetched. */
  private readonly failedByStatus = new Set<number>();

  constructor(private readonly rows: RowTable) {
    this.table = new CallTable(rows);
  }

  /** The index of the call that a client's request belongs to, if any. */
  request(facts: MessageFacts, row: number, repeats?: OpenRequest): number | undefined {
    if (repeats?.call !== undefined && facts.method === 'tools/call')
      return this.repeat(repeats.call, repeats.row, row);
    if (facts.method === 'tools/call')
      return (facts.resumes ? this.resume(facts, row) : undefined) ?? this.begin(facts, row);
    return this.taskNamedBy(facts, row);
  }

  reply({ call, facts: { method }, cancelled }: OpenRequest, facts: MessageFacts, row: number): void {
    if (call === undefined) return;
    if (method === 'tools/call') this.callReply(call, facts, row);
    else if (cancelled) return;
    else if (method === 'tasks/result') this.deliver(call, facts, row);
    else if (facts.kind === 'error') return;
    else if (method === 'tasks/cancel') this.taskStatus(call, { task_status: 'cancelled', ...facts }, row);
    else this.taskStatus(call, facts, row);
  }

  notification(facts: MessageFacts, row: number): void {
    const call = this.taskNamedBy(facts, row);
    if (call !== undefined) this.taskStatus(call, facts, row);
  }

  /** Giving up on a poll does not cancel its task. */
  cancel({ call, facts }: OpenRequest): void {
    if (call !== undefined && facts.method === 'tools/call') this.markCancelled(call);
  }

  private begin(facts: MessageFacts, row: number): number {
    const call = this.table.append(facts, row);
    const tool = this.table.tool(call);
    if (!this.byTool.has(tool)) this.byTool.set(tool, new Tally());
    this.byTool.get(tool)!.attempt();
    this.total.attempt();
    return call;
  }

  /** A request that never ran and is sent again is still one call, and its refusal is not the outcome. */
  private repeat(call: number, earlierRow: number, row: number): number {
    if (this.table.requestRow(call) === earlierRow) this.table.setRequestRow(call, row);
    if (this.table.outcome(call) !== 'errored') return call;
    this.table.setResult(call, null, 0);
    this.move(call, 'unanswered');
    return call;
  }

  /** No id links rounds. Servers may give many calls one state, so arguments decide between those. */
  private resume(facts: MessageFacts, row: number): number | undefined {
    const waiting = this.awaitingInput.get(facts.tool ?? '') ?? [];
    const sameArguments = ({ call }: AwaitingInput): boolean =>
      this.table.hashes.get(call) === argumentsHashOf(facts);
    const sameState = ({ state }: AwaitingInput): boolean => state === facts.state;
    let index = waiting.findLastIndex((entry) => sameState(entry) && sameArguments(entry));
    if (index < 0 && facts.state !== undefined) index = waiting.findLastIndex(sameState);
    if (index < 0) index = waiting.findLastIndex(sameArguments);
    if (index < 0) return undefined;
    const { call, state } = waiting.splice(index, 1)[0]!;
    if (state === undefined || state !== facts.state) this.rows.tag(row, 'inferred');
    this.table.addRound(call);
    return call;
  }

  private callReply(call: number, facts: MessageFacts, row: number): void {
    if (facts.outcome === 'task' && facts.task !== undefined) {
      this.tasks.set(facts.task, call);
      this.taskStatus(call, facts, row);
    } else if (facts.outcome === 'input-required' && this.table.outcome(call) === 'unanswered') {
      const waiting = this.awaitingInput.get(this.table.tool(call)) ?? [];
      if (waiting.push({ call, state: facts.state }) > MAX_AWAITING_INPUT) waiting.shift();
      this.awaitingInput.set(this.table.tool(call), waiting);
    } else {
      this.deliver(call, facts, row);
    }
  }

  private taskNamedBy(facts: MessageFacts, row: number): number | undefined {
    if (facts.task === undefined) return undefined;
    this.rows.tag(row, 'task');
    const call = this.tasks.get(facts.task);
    if (call !== undefined) this.rows.setTool(row, this.table.tool(call));
    return call;
  }

  private taskStatus(call: number, facts: MessageFacts, row: number): void {
    const status = facts.task_status;
    const carriesResult = facts.outcome === 'ok' || facts.outcome === 'tool-error';
    if (status === 'cancelled') {
      this.markCancelled(call);
    } else if (carriesResult && (status === 'completed' || status === 'failed')) {
      this.deliver(call, facts, row);
    } else if (status === 'failed' && this.table.outcome(call) === 'unanswered') {
      this.settle(call, 'errored', facts, row);
      this.failedByStatus.add(call);
    }
  }

  /** A result counts once: repeats are overhead. */
  private deliver(call: number, facts: MessageFacts, row: number): void {
    const outcome = finalOutcome(facts);
    if (!outcome || (this.table.resultRow(call) !== null && !this.failedByStatus.delete(call))) return;
    const before = this.table.outcome(call);
    this.settle(call, before === 'unanswered' ? outcome : before, facts, row);
  }

  private settle(call: number, outcome: CallOutcome, facts: MessageFacts, row: number): void {
    this.table.setResult(call, row, facts.payload ?? 0);
    this.rows.tag(row, outcome === 'succeeded' ? 'delivered' : outcome === 'errored' ? 'error' : 'late');
    this.move(call, outcome);
  }

  private markCancelled(call: number): void {
    if (this.table.outcome(call) !== 'unanswered') return;
    this.rows.tag(this.table.requestRow(call), 'cancelled');
    this.move(call, 'cancelled');
  }

  private move(call: number, outcome: CallOutcome): void {
    const before = this.table.outcome(call);
    this.table.setOutcome(call, outcome);
    this.total.move(this.table, call, before);
    this.byTool.get(this.table.tool(call))!.move(this.table, call, before);
  }
}
