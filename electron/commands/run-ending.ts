// How `run` warns and ends, for a command and a URL alike.
import type { Writable } from 'node:stream';
import { revealInvisible } from '../../shared/text/invisible';

export const SEAL_LIMIT_MS = 30_000;
export const SIGNALLED_SEAL_LIMIT_MS = 1000;

/** `process.exit` would wait for a recorder that is stuck on the disk. */
export async function dieOf(signalled: Promise<NodeJS.Signals>): Promise<void> {
  const signal = await Promise.race([signalled, Promise.resolve('SIGTERM' as const)]);
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
}

export function warn(text: string): void {
  process.stderr.write(`weighbridge: ${revealInvisible(text)}\n`);
}

/** Resolves once all that is queued has gone out, or cannot. */
export function written(stream: Writable): Promise<unknown> {
  stream.on('error', () => {});
  if (stream.writableLength === 0) return Promise.resolve();
  return new Promise((resolve) => {
    stream.once('error', resolve);
    if (stream.writableEnded) stream.once('finish', resolve);
    else stream.write('', resolve);
  });
}
