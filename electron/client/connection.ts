import { randomUUID } from 'node:crypto';
import { InputError } from '../../shared/errors';
import type { ConnectionView } from '../../shared/ipc/server-calls';
import { planProbe } from '../../shared/safety/plan-probe';
import type { PlannedCall, ProbePlan } from '../../shared/safety/probe-plan';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { connect, type ClientOptions, type McpClient } from './connect';
import { runCalls } from './run-calls';

const DAY_MS = 24 * 60 * 60 * 1000;

type ConnectionOptions = Pick<ClientOptions, 'label' | 'baseEnv' | 'onWarning'> & { onChange: () => void };

/** One server that the window launched, and what the window is doing with it. */
export class Connection {
  readonly id = randomUUID();
  /** Resolves when the first session's recording can be opened. */
  readonly recorded: Promise<void>;
  private readonly client: McpClient;
  private readonly onChange: () => void;
  /** The newest session whose recording exists. */
  private session: string | null = null;
  private batch: { done: number; total: number; controller: AbortController } | null = null;

  constructor(
    private readonly spec: ServerSpec,
    { onChange, ...options }: ConnectionOptions,
  ) {
    this.onChange = onChange;
    this.client = connect(spec, {
      ...options,
      origin: 'window',
      watchLists: true,
      onChange: () => void this.announce(),
    });
    this.recorded = this.announce();
  }

  /** Null until there is a recording to show. */
  view(): ConnectionView | null {
    const { id, session, spec, batch, client } = this;
    if (session === null) return null;
    const { label, phase, pending } = client;
    return {
      id,
      session,
      label,
      spec,
      phase,
      pending,
      batch: batch && { done: batch.done, total: batch.total },
    };
  }

  /** The user watches this call and can cancel it, so it may take all day. (A task's `ttl` must be finite.) */
  async callTool(tool: string, argumentsJson: string): Promise<void> {
    await this.client.callTool(tool, argumentsJson, { timeoutMs: DAY_MS });
  }

  cancelCall(id: number): void {
    this.client.cancel(id);
  }

  async planProbe(): Promise<ProbePlan> {
    await this.client.opened;
    return planProbe(this.client.tools);
  }

  async runProbe(): Promise<void> {
    await this.runBatch((await this.planProbe()).calls);
  }

  async runBatch(calls: PlannedCall[]): Promise<void> {
    if (this.batch) throw new InputError('Calls are already under way. Wait for them, or cancel them.');
    if (this.client.phase !== 'ready') throw new InputError('The server is not running. Launch it again.');
    const batch = (this.batch = { done: 0, total: calls.length, controller: new AbortController() });
    try {
      await runCalls(this.client, calls, {
        signal: batch.controller.signal,
        onProgress: (done) => {
          batch.done = done;
          this.onChange();
        },
      });
    } finally {
      this.batch = null;
      this.onChange();
    }
  }

  cancelBatch(): void {
    this.batch?.controller.abort();
  }

  stop(): Promise<void> {
    return this.client.close();
  }

  private async announce(): Promise<void> {
    const { sessionId, recording } = this.client;
    await recording;
    this.session = sessionId;
    this.onChange();
  }
}
