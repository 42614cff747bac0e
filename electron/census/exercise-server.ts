import { statSync } from 'node:fs';
import type { CensusEntry } from '../../shared/census/catalogue-entry';
import { skipNotes, type PlannedCall } from '../../shared/safety/probe-plan';
import { formatCount } from '../../shared/text/format';
import { CALL_TIMEOUT_MS, type ClientOptions, type McpClient } from '../client/connect';
import { callServer } from '../client/with-server';
import { recordingPath } from '../files/paths';
import { planProbe } from '../schemas/plan-probe';
import type { RowSource } from './measure-row';

/** Part of the census's published method. */
const MAX_AUTOMATIC_CALLS = 12;
const FLOOD_MIB = 128;
/** Each line costs time to examine, however short it is. */
const FLOOD_LINES = 100_000;
const LINE_FEED = 0x0a;
const FLOOD_CHECK_MS = 50;

export interface ExerciseOptions extends Pick<
  ClientOptions,
  'timeoutMs' | 'callTimeoutMs' | 'baseEnv' | 'onWarning'
> {
  signal?: AbortSignal;
  /** What is being done, such as `Calling echo (1 of 3)`. */
  onProgress?: (activity: string, server: string) => void;
}

/** One life of a server. When this ends, the server is gone and its recording is sealed. */
export async function exerciseServer(
  entry: CensusEntry,
  options: ExerciseOptions,
): Promise<Pick<RowSource, 'path' | 'started' | 'error' | 'warnings'>> {
  const { timeoutMs, callTimeoutMs, baseEnv, onWarning, signal } = options;
  const warnings: string[] = [];
  let client: McpClient | undefined;
  let error: string | null = null;
  let [bytes, lines] = [0, 0];
  function stopIfFlooded(size: number): boolean {
    if (size > FLOOD_MIB * 2 ** 20) error ??= `The server wrote more than ${FLOOD_MIB} MiB, and was stopped.`;
    if (lines > FLOOD_LINES)
      error ??= `The server wrote more than ${formatCount(FLOOD_LINES)} lines, and was stopped.`;
    if (error !== null) void client?.close();
    return error !== null;
  }
  function isFlood(chunk: Buffer): boolean {
    for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, at + 1)) lines++;
    return stopIfFlooded((bytes += chunk.length));
  }
  // An HTTP server has no pipes to watch.
  const floodWatch = setInterval(() => client && stopIfFlooded(recordedBytes(client)), FLOOD_CHECK_MS);
  // Why it did not open, or went away, is in its recording.
  const { path, opened } = await callServer(
    {
      spec: entry.spec,
      origin: 'census',
      label: entry.name,
      isFlood,
      timeoutMs,
      callTimeoutMs,
      callCapMs: callTimeoutMs ?? CALL_TIMEOUT_MS,
      baseEnv,
      signal,
      onStart: (started) => (client = started),
      onCall: (done, total, { tool }) =>
        options.onProgress?.(`Calling ${tool} (${done + 1} of ${total})`, entry.name),
      onWarning: (warning) => {
        warnings.push(warning);
        onWarning?.(warning);
      },
    },
    (listed) => chooseCalls(listed, entry),
  ).finally(() => clearInterval(floodWatch));
  return { path, started: opened, error, warnings };
}

async function chooseCalls(client: McpClient, entry: CensusEntry): Promise<PlannedCall[]> {
  const named = new Set(entry.calls.map(({ tool }) => tool));
  const tools = entry.auto ? client.callableTools.filter(({ name }) => !named.has(name)) : [];
  const plan = await planProbe(tools, { maxCalls: MAX_AUTOMATIC_CALLS });
  for (const line of skipNotes(plan)) client.note(line);
  return [...entry.calls, ...plan.calls];
}

function recordedBytes(client: McpClient): number {
  try {
    return statSync(recordingPath(client.sessionId)).size;
  } catch {
    return 0;
  }
}
