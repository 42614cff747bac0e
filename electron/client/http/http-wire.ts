import { unescape } from 'node:querystring';
import { maskText, secretValuesOf } from '../../../shared/secrets';
import { defaultLabel } from '../../../shared/servers/label';
import type { HttpSpec } from '../../../shared/servers/server-spec';
import { parseServerUrl } from '../../../shared/servers/server-url';
import { VERSION } from '../../../shared/version';
import { HttpTap } from '../../proxy/http/http-tap';
import type { RelayOptions } from '../../proxy/stdio-relay';
import { startRecorder } from '../../recording/recorder';
import type { Wire, WireEnd } from '../wire';
import { HttpSession } from './http-session';
import { Requester } from './requester';

/** Our client's requests pass the proxy's tap, so that they are measured like a host's. */
export function openHttpWire(spec: HttpSpec, options: RelayOptions): Wire {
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
      header_names: Object.keys(spec.headers),
      redacted: options.redact ?? true,
      bodies: options.bodies ?? true,
    },
    secretValues,
    onWarning: options.onWarning ?? ((): void => {}),
  });
  const note: Wire['note'] = (level, text) => recorder.append({ type: 'note', level, text });
  const tap = new HttpTap(recorder);

  let listener: (frame: Uint8Array) => void = () => {};
  let markEnded!: (end: WireEnd) => void;
  const ended = new Promise<WireEnd>((resolve) => (markEnded = resolve));
  // A refusal may quote the credentials that it refuses.
  const end = (reason: string): void => markEnded({ reason: maskText(reason, secretValues), started: false });
  const session = new HttpSession(new Requester(url, headersFor(url, spec), tap), {
    onFrame: (frame) => listener(frame),
    warn: (text) => note('warning', text),
    end,
  });

  let closing: Promise<void> | undefined;
  async function close(): Promise<void> {
    end('The connection was closed.');
    await session.close();
    await tap.settled();
    await recorder.close();
  }

  return {
    sessionId: recorder.id,
    label,
    recording: recorder.ready,
    ended,
    send: (json) => session.send(json),
    onFrame: (next) => void (listener = next),
    learnTools: (tools) => void (session.tools = tools),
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
