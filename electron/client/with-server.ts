import { existsSync } from 'node:fs';
import { FailureError, InputError, messageOf } from '../../shared/errors';
import type { SessionReport } from '../../shared/measure/report';
import type { PlannedCall } from '../../shared/safety/probe-plan';
import type { ServerSpec } from '../../shared/servers/server-spec';
import { recordingPath } from '../files/paths';
import { ReadableFile } from '../recording/readable-file';
import { endsWithSeal } from '../recording/reader';
import { connect, type ClientOptions, type McpClient } from './connect';
import { runCalls, type BatchOptions, type MadeCall } from './run-calls';

export interface Launch extends ClientOptions, Omit<BatchOptions, 'signal'> {
  spec: ServerSpec;
  /** Stops the server. */
  signal?: AbortSignal;
  onStart?: (client: McpClient) => void;
}

export interface EndedSession {
  path: string;
  opened: boolean;
  made: MadeCall[];
  /** Why it did not open, did not last through the calls, or did not allow one. */
  error?: string;
  /** Its signal stopped it. */
  interrupted: boolean;
}

/**
 * Starts and opens a server for as long as `use` takes, which is told why if it did not open.
 * When this ends, the server is gone and its recording is sealed.
 */
export async function withServer<Result>(
  { spec, signal, onStart, ...options }: Launch,
  use: (client: McpClient, failure: string | undefined) => Result | Promise<Result>,
): Promise<Result> {
  const client = connect(spec, options);
  const stop = (): void => void client.close();
  signal?.addEventListener('abort', stop);
  try {
    onStart?.(client);
    if (signal?.aborted) stop();
    const failure = await client.opened.then(() => undefined, messageOf);
    // A quick server is open before the recorder has made its file.
    await client.recording;
    return await use(client, failure);
  } finally {
    await client.close();
    signal?.removeEventListener('abort', stop);
  }
}

/** One whole session, with the calls that `choose` gives once the tools are listed. */
export async function callServer(
  launch: Launch,
  choose: (client: McpClient) => PlannedCall[] | Promise<PlannedCall[]>,
): Promise<EndedSession> {
  const ended = await withServer(launch, async (client, failure) => {
    const path = recordingPath(client.sessionId);
    const opened = failure === undefined;
    if (!opened || !existsSync(path)) return { path, opened, made: [], error: failure };
    const chosen = await choose(client);
    const calls = chosen.filter(({ tool }) => !client.barOn(tool));
    const made = await runCalls(client, calls, { onCall: launch.onCall, callCapMs: launch.callCapMs });
    const bars = new Set(chosen.flatMap(({ tool }) => client.barOn(tool) ?? []));
    const refusal = [...bars, client.denial?.reason ?? []].flat().join('\n');
    // The server's own end is in the recording already.
    if (refusal && client.phase === 'ready') client.note(refusal, 'error');
    const error = made.length < calls.length ? 'The server ended before every call was made.' : undefined;
    return { path, opened, made, error: refusal || error };
  });
  return { ...ended, interrupted: launch.signal?.aborted ?? false };
}

/** As `callServer`, for a job that has nothing to say without a whole recording. */
export async function measureServer(...args: Parameters<typeof callServer>): Promise<EndedSession> {
  const ended = await callServer(...args);
  if (isSealed(ended.path)) return ended;
  throw new InputError('The session could not be recorded in full, so it has no figures.');
}

function isSealed(path: string): boolean {
  if (!existsSync(path)) return false;
  const file = new ReadableFile(path);
  try {
    return endsWithSeal(file);
  } finally {
    file.close();
  }
}

/** @throws FailureError, unless the user stopped the session. */
export function throwIfFailed({ error, interrupted }: EndedSession, { failure }: SessionReport): void {
  if (interrupted) return;
  if (failure) {
    const tail = failure.stderrTail.trimEnd();
    const stderr = tail && `Its stderr ends with:\n${tail.replace(/^/gm, '  ')}`;
    throw new FailureError([failure.reason, failure.hint, stderr].filter(Boolean).join('\n'));
  }
  if (error !== undefined) throw new FailureError(error);
}
