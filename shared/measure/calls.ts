import type { MessageFacts } from '../recording/records';
import type { OpenRequest } from './pairing';
import type { Call, CallOutcome } from './report';
import { elapsedMs, type RowTable } from './row-table';
import { Tally } from './tally';

/** Of one tool's calls that were asked for input and never resumed, older ones are forgotten. */
const MAX_AWAITING_INPUT = 1000;

interface AwaitingInput {
  call: Call;
  state: string | undefined;
}

function finalOutcome(facts: MessageFacts): 'succeeded' | 'errored' | undefined {
  if (facts.kind === 'error' || facts.outcome === 'tool-error') return 'errored';
  return facts.outcome === 'task' || facts.outcome === 'input-required' ? undefined : 'succeeded';
}

/** Empty when it is not known. */
function argumentsHashOf(facts: MessageFacts): string {
  return (facts.args_masked ? facts.keyed_hash : (facts.hash ?? facts.keyed_hash)) ?? '';
}

/** Follows each tool call through its rounds and its task to the one frame that delivers it. */
export class Calls {
  readonly list: Call[] = [];
  readonly total = new Tally();
  readonly byTool = new Map<string, Tally>();
  private readonly awaitingInput = new Map<string, AwaitingInput[]>();
  private readonly tasks = new Map<string, Call>();
  /** Tasks that are only known to have failed: the error itself may still be fetched. */
  private readonly failedByStatus = new WeakSet<Call>();

  constructor(private readonly rows: RowTable) {}

  /** The call that a client's request belongs to, if any. */
  request(facts: MessageFacts, row: number, repeats?: OpenRequest): Call | undefined {
    if (repeats?.call && facts.method === 'tools/call') return this.repeat(repeats.call, repeats.row, row);
    if (facts.method === 'tools/call')
      return (facts.resumes && this.resume(facts, row)) || this.begin(facts, row);
    return this.taskNamedBy(facts, row);
  }

  reply({ call, facts: { method }, cancelled }: OpenRequest, facts: MessageFacts, row: number): void {
    if (!call) return;
    if (method === 'tools/call') this.callReply(call, facts, row);
    else if (cancelled) return;
    else if (method === 'tasks/result') this.deliver(call, facts, row);
    else if (facts.kind === 'error') return;
    else if (method === 'tasks/cancel') this.taskStatus(call, { task_status: 'cancelled', ...facts }, row);
    else this.taskStatus(call, facts, row);
  }

  notification(facts: MessageFacts, row: number): void {
    const call = this.taskNamedBy(facts, row);
    if (call) this.taskStatus(call, facts, row);
  }

  /** Giving up on a poll does not cancel its task. */
  cancel({ call, facts }: OpenRequest): void {
    if (call && facts.method === 'tools/call') this.markCancelled(call);
  }

  private begin(facts: MessageFacts, row: number): Call {
    const call: Call = {
      tool: facts.tool ?? '',
      argumentsBytes: facts.args ?? 2,
      argumentsHash: argumentsHashOf(facts),
      argumentsMasked: facts.args_masked === true,
      outcome: 'unanswered',
      returnedBytes: 0,
      payloadBytes: 0,
      startedMs: this.rows.t(row),
      ms: null,
      rounds: 1,
      requestRow: row,
      resultRow: null,
    };
    // The table's copy of the name is shared by every call.
    call.tool = this.rows.tool(row) ?? call.tool;
    if (!this.byTool.has(call.tool)) this.byTool.set(call.tool, new Tally());
    this.byTool.get(call.tool)!.attempt();
    this.total.attempt();
    this.list.push(call);
    return call;
  }

  /** A request that never ran and is sent again is still one call, and its refusal is not the outcome. */
  private repeat(call: Call, earlierRow: number, row: number): Call {
    if (call.requestRow === earlierRow) call.requestRow = row;
    if (call.outcome !== 'errored') return call;
    Object.assign(call, { returnedBytes: 0, payloadBytes: 0, ms: null, resultRow: null });
    this.move(call, 'unanswered');
    return call;
  }

  /** No id links rounds. Servers may give many calls one state, so arguments decide between those. */
  private resume(facts: MessageFacts, row: number): Call | undefined {
    const waiting = this.awaitingInput.get(facts.tool ?? '') ?? [];
    const sameArguments = ({ call }: AwaitingInput): boolean => call.argumentsHash === argumentsHashOf(facts);
    const sameState = ({ state }: AwaitingInput): boolean => state === facts.state;
    let index = waiting.findLastIndex((entry) => sameState(entry) && sameArguments(entry));
    if (index < 0 && facts.state !== undefined) index = waiting.findLastIndex(sameState);
    if (index < 0) index = waiting.findLastIndex(sameArguments);
    if (index < 0) return undefined;
    const { call, state } = waiting.splice(index, 1)[0]!;
    if (state === undefined || state !== facts.state) this.rows.tag(row, 'inferred');
    call.rounds++;
    return call;
  }

  private callReply(call: Call, facts: MessageFacts, row: number): void {
    if (facts.outcome === 'task' && facts.task !== undefined) {
      this.tasks.set(facts.task, call);
      this.taskStatus(call, facts, row);
    } else if (facts.outcome === 'input-required' && call.outcome === 'unanswered') {
      const waiting = this.awaitingInput.get(call.tool) ?? [];
      if (waiting.push({ call, state: facts.state }) > MAX_AWAITING_INPUT) waiting.shift();
      this.awaitingInput.set(call.tool, waiting);
    } else {
      this.deliver(call, facts, row);
    }
  }

  private taskNamedBy(facts: MessageFacts, row: number): Call | undefined {
    if (facts.task === undefined) return undefined;
    this.rows.tag(row, 'task');
    const call = this.tasks.get(facts.task);
    if (call) this.rows.setTool(row, call.tool);
    return call;
  }

  private taskStatus(call: Call, facts: MessageFacts, row: number): void {
    const status = facts.task_status;
    const carriesResult = facts.outcome === 'ok' || facts.outcome === 'tool-error';
    if (status === 'cancelled') {
      this.markCancelled(call);
    } else if (carriesResult && (status === 'completed' || status === 'failed')) {
      this.deliver(call, facts, row);
    } else if (status === 'failed' && call.outcome === 'unanswered') {
      this.settle(call, 'errored', facts, row);
      this.failedByStatus.add(call);
    }
  }

  /** A result counts once: repeats are overhead. */
  private deliver(call: Call, facts: MessageFacts, row: number): void {
    const outcome = finalOutcome(facts);
    if (!outcome || (call.resultRow !== null && !this.failedByStatus.delete(call))) return;
    this.settle(call, call.outcome === 'unanswered' ? outcome : call.outcome, facts, row);
  }

  private settle(call: Call, outcome: CallOutcome, facts: MessageFacts, row: number): void {
    call.returnedBytes = this.rows.bytes(row);
    call.payloadBytes = facts.payload ?? 0;
    call.ms = elapsedMs(call.startedMs, this.rows.t(row));
    call.resultRow = row;
    this.rows.tag(row, outcome === 'succeeded' ? 'delivered' : outcome === 'errored' ? 'error' : 'late');
    this.move(call, outcome);
  }

  private markCancelled(call: Call): void {
    if (call.outcome !== 'unanswered') return;
    this.rows.tag(call.requestRow, 'cancelled');
    this.move(call, 'cancelled');
  }

  private move(call: Call, outcome: CallOutcome): void {
    const before = call.outcome;
    call.outcome = outcome;
    this.total.move(call, before);
    this.byTool.get(call.tool)!.move(call, before);
  }
}
