import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ENTRY_HEADER_BYTES, entrySize, LENGTH_OFFSET, TIME_OFFSET } from './batch';
import { BatchQueue } from './batch-queue';
import { Ring } from './ring';

const CAPACITY = 256;

function entriesOf(batch) {
  const entries = [];
  for (let at = 0; at < batch.length;) {
    const length = batch.readUInt32LE(at + LENGTH_OFFSET);
    const start = at + ENTRY_HEADER_BYTES;
    entries.push([
      batch[at],
      batch.readDoubleLE(at + TIME_OFFSET),
      [...batch.subarray(start, start + length)],
    ]);
    at += entrySize(length);
  }
  return entries;
}

test('entries come out whole and in order, as the ring wraps and overflows, however late the worker is', () => {
  const step = fc.oneof(
    { weight: 6, arbitrary: fc.uint8Array({ maxLength: 100, size: 'max' }) },
    fc.uint8Array({ minLength: CAPACITY - 40, maxLength: CAPACITY + 40 }),
    { weight: 8, arbitrary: fc.constantFrom('look', 'read', 'read', 'reply', 'flush') },
  );
  // The positions are 32-bit integers, which a long session overflows.
  const origin = fc.constantFrom(0, 2 ** 31 - 64, -64);
  fc.assert(
    fc.property(fc.array(step, { maxLength: 80, size: 'max' }), origin, (steps, start) => {
      const memory = Ring.allocate(CAPACITY);
      new Int32Array(memory).fill(start, 0, 2);
      const [toWorker, fromWorker, added, taken] = [[], [], [], []];
      const queue = new BatchQueue(new Ring(memory), (message) => toWorker.push(message));
      const ring = new Ring(memory);
      const drain = () => taken.push(...entriesOf(ring.takeInto(Buffer.alloc(CAPACITY))));
      let isAwake = true;
      const turns = {
        flush: () => queue.flush(),
        look: () => isAwake && (ring.used === 0 && ring.fallAsleep() ? (isAwake = false) : drain()),
        reply: () => fromWorker.length > 0 && queue.written(fromWorker.shift()),
        read() {
          const message = toWorker.shift();
          if (message === 'wake') isAwake = true;
          else if (message) drain();
          if (!message?.buffer) return;
          taken.push(...entriesOf(Buffer.from(message.buffer, 0, message.length)));
          fromWorker.push(message);
        },
      };
      steps.forEach((each, time) => {
        if (typeof each === 'string') return void turns[each]();
        added.push([time % 5, time + 0.5, [...each]]);
        queue.add(time % 5, time + 0.5, each);
        expect(ring.used === 0 || isAwake || toWorker.includes('wake')).toBe(true);
      });
      queue.flush();
      while (toWorker.length > 0) turns.read();
      while (fromWorker.length > 0) turns.reply();
      expect(taken).toEqual(added);
      expect(queue.backlog).toBe(0);
    }),
  );
});
