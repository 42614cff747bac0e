import { FailureError } from '../../shared/errors';
import type { PlannedCall } from '../../shared/safety/probe-plan';
import type { CallResult, McpClient } from './connect';
import { Deadline } from './deadline';

export interface BatchOptions {
  /** Cancels the call in flight and drops the rest. */
  signal?: AbortSignal;
  /** Called as each call starts, with the number that have ended. */
  onCall?: (done: number, total: number, call: PlannedCall) => void;
  /** A limit for each call that progress does not extend. A cancelled call then drops the rest, which would overlap it. */
  callCapMs?: number;
}

export type MadeCall = PlannedCall & Omit<CallResult, 'frame'>;

/** Makes the calls one at a time, until they are done or the server is gone. Returns those that were made. */
export async function runCalls(
  client: McpClient,
  calls: PlannedCall[],
  { signal, onCall, callCapMs }: BatchOptions = {},
): Promise<MadeCall[]> {
  await client.opened;
  const made: MadeCall[] = [];
  for (const call of calls) {
    if (signal?.aborted || client.phase !== 'ready') break;
    const bar = client.barOn(call.tool);
    if (bar) {
      client.note(bar);
      continue;
    }
    onCall?.(made.length, calls.length, call);
    const cap = callCapMs === undefined ? undefined : new Deadline(callCapMs);
    try {
      const { outcome, timedOut } = await client.callTool(call.tool, call.argumentsJson, {
        signal: AbortSignal.any([signal ?? [], cap?.signal ?? []].flat()),
      });
      made.push({ ...call, outcome, timedOut });
      if (cap && outcome === 'cancelled') break;
    } catch (error) {
      // The server went away between two calls, which the recording shows.
      if (error instanceof FailureError) break;
      throw error;
    } finally {
      cap?.clear();
    }
  }
  return made;
}
