import { unescape } from 'node:querystring';
import { maskText, secretValuesOf } from '../../../shared/secrets';
import { defaultLabel } from '../../../shared/servers/label';
import type { HttpSpec } from '../../../shared/servers/server-spec';
import { parseServerUrl } from '../../../shared/servers/server-url';
import { VERSION } from '../../../shared/version';
import { HttpTap } from '../../proxy/http/http-tap';
import type { RelayOptions } from '../../proxy/stdio-relay';
import { startRecorder, type Recorder } from '../../recording/recorder';
import type { Wire, WireEnd } from '../wire';
import { HttpSession, type SessionOwner } from './http-session';
import { Requester } from './requester';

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
  options: RelayOptions,
  owner: SessionOwner,
): RecordedSession {
  const url = parseServerUrl(spec.url);
  const label = options.label || defaultLabel(spec);
  const secretValues = secretValuesOf(spec);
  const recorder = startRecorder({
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
  const tap = new HttpTap(recorder);
  const requester = new Requester(url, headersFor(url, spec), tap);
  return {
    label,
    recorder,
    requester,
    session: new HttpSession(requester, owner),
    mask: (text) => maskText(text, secretValues),
    seal: () => tap.settled().then(() => recorder.close()),
  };
}

export function openHttpWire(spec: HttpSpec, options: RelayOptions): Wire {
  let listener: (frame: Uint8Array) => void = () => {};
  let markEnded!: (end: WireEnd) => void;
  const ended = new Promise<WireEnd>((resolve) => (markEnded = resolve));
  const end = (reason: string): void => markEnded({ reason: mask(reason), started: false });
  const note: Wire['note'] = (level, text) => recorder.append({ type: 'note', level, text });
  const { label, recorder, session, mask, seal } = startRecordedSession(spec, options, {
    onFrame: (frame) => listener(frame),
    note,
    onFailure({ reason, isFatal, warning }) {
      if (isFatal) return void end(reason);
      if (warning) note('warning', warning);
      return mask(reason);
    },
  });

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
