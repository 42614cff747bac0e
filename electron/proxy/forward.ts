import type { Readable, Writable } from 'node:stream';

/**
 * Writes each chunk to `sink` as it is, with backpressure, and only then shows it to `observe`.
 * Without a sink, or once that has failed, the source is still read, so that its writer never blocks.
 */
export function forward(
  source: Readable,
  sink: Writable | undefined,
  observe: (chunk: Buffer) => void,
): void {
  const resume = (): void => void source.resume();
  const abandon = (): void => {
    sink = undefined;
    resume();
  };
  sink?.on('drain', resume).on('error', abandon).on('close', abandon);
  source.on('data', (chunk: Buffer) => {
    // `write` is false for any large chunk, even one that the system took whole, and pausing costs two system calls.
    if (sink?.writable && !sink.write(chunk) && sink.writableLength > 0) source.pause();
    observe(chunk);
  });
}
