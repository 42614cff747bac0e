import { once } from 'node:events';
import { closeSync, readSync, writeSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { forward } from './forward';
import { openFifos, PipeReader, PipeWriter } from './pipes';

/** Runs `forward` between two real pipes, whose far ends the test works without waiting. */
function relayBetweenPipes() {
  const fifos = openFifos();
  const far = fifos.theirs;
  // Wrapping an end makes it non-blocking. The test keeps its ends, so `ours` must not close them.
  const feeder = new PipeWriter(far[1]);
  const [outlet, , unused] = far.splice(0);
  closeSync(unused);
  const { stdin: sink, stdout: source, stderr } = fifos.ours();
  stderr.destroy();
  expect(source).toBeInstanceOf(PipeReader);
  const seen = [];
  forward(source, sink, (chunk) => seen.push(Buffer.from(chunk)));
  return { feeder, outlet, source, sink, seen };
}

function unlessBlocked(transfer) {
  try {
    return transfer();
  } catch (error) {
    if (error.code === 'EAGAIN') return 0;
    throw error;
  }
}

describe.runIf(process.platform === 'linux')('between real pipes', () => {
  test('partial writes and a slow reader change no byte, and the queue stays small', async () => {
    const noise = Buffer.from(Uint32Array.from({ length: 1 << 20 }, (_, n) => n * 2654435761).buffer);
    const size = fc.oneof(fc.integer({ min: 0, max: 5000 }), fc.integer({ min: 0, max: 100_000 }));
    let [queued, held] = [0, 0];
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(size, size), { maxLength: 40, size: 'max' }), async (turns) => {
        const { feeder, outlet, source, sink, seen } = relayBetweenPipes();
        const arrived = Buffer.allocUnsafe(noise.length);
        let [sent, received] = [0, 0];
        const read = (bytes) => (received += unlessBlocked(() => readSync(outlet, arrived, received, bytes)));
        for (const [toWrite, toRead] of turns) {
          sent += unlessBlocked(() => writeSync(feeder.fd, noise, sent, toWrite));
          read(toRead >> 1);
          await nextTurn();
          expect(sink.writableLength).toBeLessThanOrEqual(sink.writableHighWaterMark + 65_536);
          queued += Number(sink.writableLength > 0);
          held += Number(source.isPaused());
        }
        const ended = once(source, 'close');
        feeder.destroy();
        for (; received < sent; await nextTurn()) read(sent - received);
        await ended;
        sink.destroy();
        closeSync(outlet);
        const whole = noise.subarray(0, sent);
        return arrived.subarray(0, received).equals(whole) && Buffer.concat(seen).equals(whole);
      }),
      { numRuns: 25 },
    );
    expect(held).toBeGreaterThan(0);
    expect(queued).toBeGreaterThan(held);
  });

  test('once the reader has gone, the source is still read and observed', async () => {
    const { feeder, outlet, source, sink, seen } = relayBetweenPipes();
    closeSync(outlet);
    feeder.end(Buffer.alloc(500_000));
    await once(source, 'close');
    expect(Buffer.concat(seen)).toHaveLength(500_000);
    expect(sink.destroyed).toBe(true);
  });

  test('without a temporary folder there are no FIFOs, and no error', () => {
    vi.stubEnv('TMPDIR', '/dev/null/absent');
    expect(openFifos()).toBeUndefined();
    vi.unstubAllEnvs();
  });
});
