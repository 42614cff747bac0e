import { unescape } from 'node:querystring';
import { signInNeed, type SignInNeed } from '../../../shared/protocol/unauthorized';
import { maskText, secretValuesOf } from '../../../shared/secrets';
import { defaultLabel } from '../../../shared/servers/label';
import type { HttpSpec } from '../../../shared/servers/server-spec';
import { parseServerUrl } from '../../../shared/servers/server-url';
import { VERSION } from '../../../shared/version';
import { HttpTap } from '../../proxy/http/http-tap';
import type { RelayOptions } from '../../proxy/stdio-relay';
import { startRecorder, type Recorder } from '../../recording/recorder';
import type { Denial, Wire, WireEnd } from '../wire';
import { explainOutcome } from './explain-outcome';
import { HttpSession, type SessionOwner } from './http-session';
import { Requester } from './requester';

/** A hosted server may have to wake before its first response. One that ignores discovery costs this much. */
const WAKING_MS = 30_000;

export type HttpOptions = RelayOptions & { startRecorder?: typeof startRecorder; timeoutMs?: number };

interface RecordedSession {
  label: string;
  recorder: Recorder;
  requester: Requester;
  session: HttpSession;
  /** A refusal may quote the credentials that it refuses. */
  mask(this: void, text: string): string;
  /** After the session's `close`. */
  seal(this: void): Promise<void>;
}

/** Requests pass the proxy's tap, so that our client's, the bridge's and the proxy's are measured alike. */
export function startRecordedSession(
  spec: HttpSpec,
  options: HttpOptions,
  owner: SessionOwner,
): RecordedSession {
  const url = parseServerUrl(spec.url);
  const label = options.label || defaultLabel(spec);
  const secretValues = secretValuesOf(spec);
  const recorder = (options.startRecorder ?? startRecorder)({
    header: {
      label,
      origin: options.origin,
      entry: options.entry,
      transport: 'http',
      url: spec.url,
      // A host starts its servers in the project's folder.
      ...(options.origin === 'run' && { cwd: process.cwd() }),
      header_names: Object.keys(spec.headers),
      redacted: options.redact ?? true,
      bodies: options.bodies ?? true,
    },
    secretValues,
    onWarning: options.onWarning ?? ((): void => {}),
  });
  const tap = new HttpTap({
    // The recorder masks a sign-in's token like any secret, but must not keep it even where it masks nothing.
    observeFrame: (from, bytes, origin): void =>
      recorder.observeFrame(from, options.redact === false ? requester.bearer.hideIn(bytes) : bytes, origin),
    append: (record): void => recorder.append(record),
    addSecrets: (values): void => recorder.addSecrets(values),
  });
  const requester: Requester = new Requester(url, headersFor(url, spec), tap);
  return {
    label,
    recorder,
    requester,
    session: new HttpSession(requester, owner),
    mask: (text) => maskText(text, secretValues),
    seal: () => tap.settled().then(() => recorder.close()),
  };
}

export function openHttpWire(spec: HttpSpec, options: HttpOptions): Wire {
  let listener: (frame: Uint8Array) => void = () => {};
  let markEnded!: (end: WireEnd) => void;
  const ended = new Promise<WireEnd>((resolve) => (markEnded = resolve));
  const end = (reason: string, needsSignIn?: SignInNeed): void =>
    markEnded({ reason: mask(reason), started: false, needsSignIn });
  const note: Wire['note'] = (level, text) => recorder.append({ type: 'note', level, text });
  const { label, recorder, requester, session, mask, seal } = startRecordedSession(spec, options, {
    // What our client reads goes on to the window, a terminal or a model.
    onFrame: (frame) => listener(requester.bearer.hideIn(frame)),
    note,
    onFailure({ reason, isFatal, warning, outcome }) {
      if (isFatal) return void end(reason, signInNeed(outcome));
      if (warning) note('warning', warning);
      return mask(reason);
    },
  });

  function denial(): Denial | undefined {
    const { denied, url } = requester;
    return denied && { need: signInNeed(denied)!, reason: mask(explainOutcome(denied, url)) };
  }

  const awakeBy = performance.now() + Math.min(WAKING_MS, (options.timeoutMs ?? Infinity) / 2);
  let closing: Promise<void> | undefined;
  async function close(): Promise<void> {
    end('The connection was closed.');
    await session.close();
    await seal();
  }

  return {
    sessionId: recorder.id,
    label,
    recording: recorder.ready,
    ended,
    send: (json) => session.send(Buffer.from(json)),
    onFrame: (next) => void (listener = next),
    denial,
    isWaiting: () => requester.isWaiting || (!requester.hasHeard && performance.now() < awakeBy),
    note,
    close: () => (closing ??= close()),
  };
}

function headersFor({ username, password }: URL, { headers }: HttpSpec): Record<string, string> {
  const login = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
  return {
    'user-agent': `weighbridge/${VERSION}`,
    ...((username || password) && { authorization: `Basic ${login}` }),
    ...Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value])),
  };
}
