import { PassThrough, Writable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ProcessSpec } from '../../shared/servers/server-spec';
import { launchOf } from '../proxy/launch';
import { startProcessTree, type Exit } from '../proxy/process-tree';
import { spawnPortably } from '../proxy/spawn-portably';
import { startStdioRelay, type RelayOptions } from '../proxy/stdio-relay';
import type { Wire } from './wire';

const LINE_FEED = 0x0a;
/** A longer line could not become a string. The recording still counts it. */
const MAX_FRAME_BYTES = 500_000_000;

/** Our client as the near end of the relay, so that its traffic is measured like a host's. */
export function openStdioWire(spec: ProcessSpec, options: RelayOptions): Wire {
  let listener: (frame: Uint8Array) => void = () => {};
  const lines = splitLines((frame) => {
    // Later, so that the recorder sees a frame before it sees our answer to it.
    queueMicrotask(() => listener(frame));
  });
  const input = new PassThrough();
  const output = new Writable({
    write(chunk: Buffer, _encoding, done): void {
      lines.push(chunk);
      done();
    },
  });
  const tree = startProcessTree(launchOf(spec, options.baseEnv ?? process.env), spawnPortably);
  const relay = startStdioRelay(spec, tree, options, { input, output });
  const { recorder } = relay;
  const ended = relay.ended.then(async (exit) => {
    lines.flush();
    await nextTurn();
    return { reason: describeExit(exit), started: exit.error === undefined };
  });

  let closing: Promise<void> | undefined;
  async function close(): Promise<void> {
    // What was just sent, such as a cancellation, goes out before stdin closes.
    await nextTurn();
    relay.stop();
    await ended;
    await recorder.close();
  }

  return {
    sessionId: recorder.id,
    label: relay.label,
    recording: recorder.ready,
    ended,
    send: (json) => void input.write(`${json}\n`),
    onFrame: (next) => void (listener = next),
    note: (level, text) => recorder.append({ type: 'note', level, text }),
    close: () => (closing ??= close()),
  };
}

function splitLines(onLine: (line: Buffer) => void): { push(chunk: Buffer): void; flush(): void } {
  let parts: Buffer[] = [];
  let size = 0;
  const flush = (): void => {
    if (parts.length > 0) onLine(Buffer.concat(parts));
    parts = [];
    size = 0;
  };
  const push = (chunk: Buffer): void => {
    for (let start = 0; start < chunk.length;) {
      const lineFeed = chunk.indexOf(LINE_FEED, start);
      const end = lineFeed < 0 ? chunk.length : lineFeed + 1;
      size += end - start;
      if (size <= MAX_FRAME_BYTES) parts.push(chunk.subarray(start, end));
      else parts = [];
      if (lineFeed >= 0) flush();
      start = end;
    }
  };
  return { push, flush };
}

function describeExit({ code, signal, error, stopped }: Exit): string {
  if (error) return error;
  if (stopped) return 'The server was stopped.';
  return signal ? `The server was ended by ${signal}.` : `The server exited with code ${code}.`;
}
