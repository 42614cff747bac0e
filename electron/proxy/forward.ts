import { writeSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import { PipeReader } from './pipes';

/** With `fd`, bytes go straight to that descriptor, and the stream queues only what it would not take. */
export type Sink = Writable & { readonly fd?: number };

/** There, only the stream knows how to write to a console. */
const WRITES_DIRECTLY = process.platform !== 'win32';

/**
 * Writes each chunk to `sink` as it is, with backpressure, and only then lends it to `observe`.
 * Without a sink, or once that has failed, the source is still read, so that its writer never blocks.
 */
export function forward(
  source: Readable,
  sink: Sink | undefined,
  observe: (chunk: Uint8Array) => void,
): void {
  const fd = WRITES_DIRECTLY ? sink?.fd : undefined;
  const resume = (): void => void source.resume();
  const abandon = (): void => {
    sink = undefined;
    resume();
  };
  const pass = (chunk: Uint8Array): void => {
    if (sink?.writable) {
      const sent = fd === undefined || sink.writableLength > 0 ? 0 : writeNow(fd, chunk);
      if (sent < chunk.length) queue(sink, chunk.subarray(sent));
    }
    observe(chunk);
  };
  const queue = (stream: Writable, rest: Uint8Array): void => {
    const kept = source instanceof PipeReader ? Buffer.copyBytesFrom(rest) : rest;
    // `write` is false for any large chunk, even one that the system took whole, and pausing costs two system calls.
    if (!stream.write(kept) && stream.writableLength > 0) source.pause();
  };
  sink?.on('drain', resume).on('error', abandon).on('close', abandon);
  if (source instanceof PipeReader) source.lendTo(pass);
  else source.on('data', pass);
}

/** How many bytes the system took. */
function writeNow(fd: number, chunk: Uint8Array): number {
  try {
    return writeSync(fd, chunk, 0, chunk.length);
  } catch {
    // It would block, or it is broken. The stream waits out the one and reports the other.
    return 0;
  }
}
