import type { Readable, Writable } from 'node:stream';
import type { HttpSpec } from '../../../shared/servers/server-spec';
import { formatBytes } from '../../../shared/text/format';
import type { RelayOptions } from '../../proxy/stdio-relay';
import { within } from '../../proxy/within';
import { startRecordedSession } from './http-wire';
import { asLine, elementsOf, LineSplitter, MAX_LINE_BYTES } from './lines';
import { isBatch } from './outgoing';

/** After the host's EOF. A host that has died sends no signal, so the wait must end by itself. */
const LAST_REPLIES_MS = 60_000;
/** For each step of the goodbye, after a signal: hosts kill within a second or two. */
const HURRIED_MS = 400;

interface Bridge {
  readonly sessionId: string;
  /** The host has left or `stop` was called, and the server has been told. Never rejects. */
  readonly ended: Promise<void>;
  stop(signal?: NodeJS.Signals): void;
  /** After `ended`. */
  seal(): Promise<void>;
}

/** Joins a host that speaks stdio to a server that speaks HTTP, and records. No failure of the server ends it. */
export function startBridge(
  spec: HttpSpec,
  options: RelayOptions,
  { input, output }: { input: Readable; output: Writable },
): Bridge {
  let hostSendsBatches = false;
  let fatalReason: string | undefined;
  const { recorder, requester, session, mask, seal } = startRecordedSession(spec, options, {
    onFrame(frame) {
      // Hosts take a batch that they did not ask for over HTTP, but not over stdio.
      for (const json of isBatch(frame) && !hostSendsBatches ? elementsOf(frame) : [frame]) {
        if (output.writable && !output.write(asLine(json)) && output.writableLength > 0) requester.pause();
      }
    },
    note,
    onFailure({ reason, warning, isFatal }) {
      if (warning) note('warning', warning);
      if (isFatal) fatalReason = reason;
      return mask(reason);
    },
  });

  function note(level: 'info' | 'warning', text: string): void {
    recorder.append({ type: 'note', level, text });
    if (level === 'warning') options.onWarning?.(mask(text).replaceAll('\n', ' '));
  }

  const lines = new LineSplitter((line) => {
    if (typeof line === 'number')
      return note(
        'warning',
        `A line from the host is over ${formatBytes(MAX_LINE_BYTES)}, and was not sent.`,
      );
    hostSendsBatches ||= isBatch(line);
    session.send(line);
  });
  let leave!: (patienceMs?: number) => void;
  const left = new Promise<number | undefined>((resolve) => (leave = resolve));
  async function finishInput(): Promise<void> {
    lines.endLine();
    await within(LAST_REPLIES_MS, Promise.race([session.answered(), left]));
    session.failAll('The host closed its end, and the server had not answered.');
    leave();
  }
  // The input is never paused, so what the host sends while the server stalls is held without bound.
  input.on('data', (chunk: Buffer) => lines.push(chunk));
  input.once('end', () => void finishInput()).on('error', () => void finishInput());
  output.on('drain', () => requester.resume()).on('error', () => leave());

  let hurry!: () => void;
  const hurried = new Promise<void>((resolve) => (hurry = resolve));
  const ended = left.then(async (patienceMs) => {
    const closed = session.close(patienceMs);
    await Promise.race([closed, hurried.then(() => within(2 * HURRIED_MS, closed))]);
    await requester.close();
    if (fatalReason && !session.hasWorked)
      recorder.append({ type: 'note', level: 'error', text: fatalReason });
  });

  let isNoted = false;
  function stop(signal?: NodeJS.Signals): void {
    if (signal && !isNoted) {
      isNoted = true;
      recorder.append({ type: 'note', level: 'info', text: `The host sent ${signal}.`, stopping: true });
      // Some hosts kill us within milliseconds.
      recorder.flush();
    }
    leave(HURRIED_MS);
    hurry();
  }
  return { sessionId: recorder.id, ended, stop, seal };
}
