import { messageOf } from '../../shared/errors';
import type { SignInNeed } from '../../shared/protocol/unauthorized';
import { maskText, secretValuesOf } from '../../shared/secrets';
import type { HttpSpec } from '../../shared/servers/server-spec';
import type { Recorder } from '../recording/recorder';
import { connect, type McpClient } from './connect';

const TIMEOUT_MS = 15_000;

export type Reach = { ok: true } | { ok: false; reason: string; needsSignIn?: SignInNeed };

const ignore = (): void => {};
const NO_RECORDER: Recorder = {
  id: '',
  path: '',
  ready: Promise.resolve(),
  observe: ignore,
  observeFrame: ignore,
  append: ignore,
  addSecrets: ignore,
  flush: ignore,
  close: () => Promise.resolve(),
};

/** Whether the server opens and lists its tools. It leaves no recording, and never rejects. */
export async function reachServer(spec: HttpSpec): Promise<Reach> {
  let client: McpClient | undefined;
  try {
    client = connect(spec, { origin: 'probe', timeoutMs: TIMEOUT_MS, startRecorder: () => NO_RECORDER });
    await client.opened;
    return { ok: true };
  } catch (error) {
    const needsSignIn = client?.needsSignIn;
    const reason = maskText(messageOf(error), secretValuesOf(spec));
    return { ok: false, reason, ...(needsSignIn && { needsSignIn }) };
  } finally {
    await client?.close();
  }
}
