import { FailureError } from '../../shared/errors';
import type { PlannedCall } from '../../shared/safety/probe-plan';
import type { CallResult, McpClient } from './connect';

export interface RunOptions {
  /** Cancels the call in flight and drops the rest. */
  signal?: AbortSignal;
  /** Called as each call starts, with the number that have ended. */
  onProgress?: (done: number, total: number, call: PlannedCall) => void;
}

export type MadeCall = PlannedCall & Omit<CallResult, 'frame'>;

/** Makes the calls one at a time, until they are done or the server is gone. Returns those that were made. */
export async function runCalls(
  client: McpClient,
  calls: PlannedCall[],
  { signal, onProgress }: RunOptions = {},
): Promise<MadeCall[]> {
  await client.opened;
  const made: MadeCall[] = [];
  for (const call of calls) {
    if (signal?.aborted || client.phase !== 'ready') break;
    onProgress?.(made.length, calls.length, call);
    try {
      const { outcome, timedOut } = await client.callTool(call.tool, call.argumentsJson, { signal });
      made.push({ ...call, outcome, timedOut });
    } catch (error) {
      // The server went away between two calls, which the recording shows.
      if (error instanceof FailureError) break;
      throw error;
    }
  }
  return made;
}
