import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TrialCall } from '../../shared/check/check';
import { FailureError, InputError } from '../../shared/errors';
import type { SessionReport } from '../../shared/measure/report';
import { secretValuesOf } from '../../shared/secrets';
import type { CallResult, McpClient } from '../client/connect';
import type { Connection } from '../client/connection';
import { withServer, type Launch } from '../client/with-server';
import { openSession, type OpenSession } from '../sessions/open-session';
import { recordingPath } from '../files/paths';

const KEY_VARIABLE = /^(?:ANTHROPIC|OPENAI)_API_KEY$/i;
const RECORDER_WAIT_MS = 10_000;
const POLL_MS = 15;

export interface CheckServer extends Omit<Launch, 'origin'> {
  /** The model's key, to be withheld wherever it turns up. */
  key?: string;
}

/** A copy of the window's server. It is offered the same capabilities, since they can decide what it lists. */
export function copyOf(connection: Connection): CheckServer {
  const offer = connection.view()?.offer;
  return { ...connection.launch, capabilitiesFor: offer && (() => offer) };
}

/** Starts the server, without the model's key, for as long as `use` takes. */
export async function withCheckSession<Result>(
  server: CheckServer,
  use: (session: CheckSession) => Promise<Result>,
): Promise<Result> {
  const { spec, label, key, signal, timeoutMs, callTimeoutMs, onWarning, capabilitiesFor } = server;
  const inherited = server.baseEnv ?? process.env;
  const baseEnv = Object.fromEntries(
    Object.entries(inherited).filter(([name, value]) => !KEY_VARIABLE.test(name) && (!key || value !== key)),
  );
  const secrets = [
    ...secretValuesOf({ env: { ...inherited, API_KEY: key } }),
    ...(spec.kind === 'demo' ? [] : secretValuesOf(spec)),
  ];
  const launch = { spec, label, baseEnv, signal, timeoutMs, callTimeoutMs, onWarning, capabilitiesFor };
  return withServer({ ...launch, origin: 'check', onChange: cancelElicitations }, async (client, failure) => {
    const path = recordingPath(client.sessionId);
    const recording = existsSync(path) ? await openSession(path) : undefined;
    try {
      if (failure !== undefined) throw new FailureError(causeIn(recording) ?? failure);
      const listed = (): boolean => (recording?.report().declared?.toolCount ?? 0) >= client.tools.length;
      if (!recording || !(await catchUp(recording, listed)))
        throw new InputError('The session could not be recorded, so the check did not start.');
      return await use(new CheckSession(client, recording, secrets));
    } finally {
      recording?.close();
    }
  });
}

/** Nobody is there to answer, and the call would wait for ever. */
function cancelElicitations({ responder: { elicitations } }: McpClient): void {
  for (const { id } of elicitations.open) elicitations.answer(id, { action: 'cancel' });
}

/** A running server, and its recording as it grows. */
export class CheckSession {
  /** Aborted once the server is gone. */
  readonly ended: AbortSignal;
  private sent = 0;

  constructor(
    readonly client: McpClient,
    private readonly recording: OpenSession,
    readonly secrets: string[],
  ) {
    const controller = new AbortController();
    void client.closed.then(() => controller.abort());
    this.ended = controller.signal;
  }

  report(): SessionReport {
    return this.recording.report();
  }

  /** `link` waits for the recorder, so it is left until the run has been timed. */
  async call(
    tool: string,
    argumentsJson: string,
  ): Promise<{ result: CallResult; link: () => Promise<Partial<TrialCall>> }> {
    const result = await this.client.callTool(tool, argumentsJson);
    const index = this.sent++;
    const { fold } = this.recording;
    const link = async (): Promise<Partial<TrialCall>> => {
      await catchUp(this.recording, () => {
        const call = fold.calls[index];
        return call !== undefined && (result.frame === null || call.resultRow !== null);
      });
      const call = fold.calls[index];
      // After a gap in the recording, positions no longer agree.
      if (!call || this.report().unrecordedBytes > 0) return {};
      const frame = { session: this.client.sessionId, row: call.resultRow ?? call.requestRow };
      return call.resultRow === null ? { frame } : { frame, returned_bytes: call.returnedBytes };
    };
    return { result, link };
  }

  /** Why the server is gone, or wants a sign-in. */
  async failure(): Promise<FailureError> {
    const { denial } = this.client;
    if (denial) return new FailureError(denial.reason);
    await this.client.close();
    await this.recording.refresh();
    return new FailureError(causeIn(this.recording) ?? 'The server ended before the check did.');
  }
}

function causeIn(recording: OpenSession | undefined): string | undefined {
  const failure = recording?.report().failure;
  if (!failure) return undefined;
  const lastLine = failure.stderrTail.trimEnd().split('\n').at(-1);
  return [failure.reason, failure.hint, lastLine && `Its stderr ends with: ${lastLine}`]
    .filter(Boolean)
    .join('\n');
}

/** The recorder writes on a thread of its own, a little after the traffic. */
async function catchUp(recording: OpenSession, isThere: () => boolean): Promise<boolean> {
  for (let waited = 0; waited < RECORDER_WAIT_MS; waited += POLL_MS) {
    await recording.refresh();
    if (isThere()) return true;
    if (recording.state === 'ended') break;
    await sleep(POLL_MS);
  }
  return false;
}
