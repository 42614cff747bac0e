import { InputError } from '../../shared/errors';
import type { ListedCall } from '../../shared/replay/call-list';
import type { McpClient } from './connect';
import { Job } from './job';
import { runCalls } from './run-calls';

export interface Batch {
  calls: ListedCall[];
  /** A probe makes saved calls as they stand. A restart asks about those too. */
  isProbe: boolean;
}

/** One life of a connection's server. What is under way in it ends with it. */
export class LiveSession {
  readonly batch = new Job<{ done: number; total: number }>(
    'Calls are already under way. Wait for them, or cancel them.',
    () => this.onChange(),
  );
  /** Held until the user has answered for the refused calls among them. */
  waiting: Batch | null = null;
  /** The ids of the listed calls that have been made. */
  readonly made = new Set<string>();
  /** The newest session whose recording exists. */
  session: string | null = null;
  hasListed = false;

  constructor(
    readonly client: McpClient,
    /** The past session that this run replays. */
    readonly replayOf: string | null,
    private readonly onChange: () => void,
  ) {}

  assertIdle(): void {
    this.batch.assertIdle();
    if (this.client.phase !== 'ready') throw new InputError('The server is not running. Restart it.');
  }

  async runBatch(calls: ListedCall[]): Promise<void> {
    this.assertIdle();
    await this.batch.start({ done: 0, total: calls.length }, async (signal) => {
      await runCalls(this.client, calls, {
        signal,
        onCall: (done, _total, call) => {
          this.made.add((call as ListedCall).id);
          this.batch.report({ done });
        },
      });
    });
  }

  async announce(): Promise<void> {
    const { sessionId, recording, phase } = this.client;
    this.hasListed ||= phase === 'ready';
    await recording;
    this.session = sessionId;
    this.onChange();
  }
}
