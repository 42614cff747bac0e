import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunksOf, protocolValue } from '../../shared/json/json.test-support';
import { readFrameFacts } from '../../shared/protocol/facts';
import { FrameAssembler } from './frame-assembler';

const sizes = (max) => fc.array(fc.integer({ min: 1, max }), { minLength: 1 });

function assemble(assembler, bytes, cuts) {
  const pieces = chunksOf(Buffer.from(bytes), cuts);
  for (const piece of pieces.slice(0, -1)) assembler.add(piece);
  return assembler.finish(pieces.at(-1));
}

test('a frame comes out whole, or as its two ends and its size, however it arrives', () => {
  const frames = fc.array(fc.uint8Array({ minLength: 1, maxLength: 80, size: 'max' }), { maxLength: 4 });
  fc.assert(
    fc.property(frames, sizes(50), fc.integer({ min: 2, max: 100 }), (all, cuts, limit) => {
      const assembler = new FrameAssembler(limit);
      for (const bytes of all.map((frame) => Buffer.from(frame))) {
        const frame = assemble(assembler, bytes, cuts);
        const end = limit >> 1;
        if (bytes.length <= limit) expect(frame).toEqual(bytes);
        else
          expect([frame.wire, frame.head, frame.tail]).toEqual([
            bytes.length,
            bytes.subarray(0, end),
            bytes.subarray(-end),
          ]);
      }
    }),
  );
});

test('a frame that is too large to hold has the facts that it would have had whole', () => {
  const unit = fc.string({ unit: fc.constantFrom(...'"\\{}[]é\n😀x'), minLength: 1, maxLength: 4 });
  const bulk = fc.oneof(
    protocolValue,
    fc.tuple(unit, fc.nat(5000)).map(([text, times]) => text.repeat(times)),
    fc.tuple(unit, fc.nat(8000)).map(([text, times]) => Array(times).fill({ text })),
  );
  const result = fc.record({
    content: fc.array(bulk, { maxLength: 2 }),
    structuredContent: bulk,
    isError: fc.boolean(),
  });
  fc.assert(
    fc.property(result, fc.boolean(), fc.boolean(), sizes(9000), (body, idFirst, batch, cuts) => {
      const message = idFirst ? { id: 7, result: body } : { result: body, id: 7 };
      const bytes = Buffer.from(JSON.stringify(batch ? [message, message] : message));
      const { skimmer } = assemble(new FrameAssembler(16), bytes, [...cuts, 4096]);
      expect(readFrameFacts(skimmer.skeleton, String, skimmer.originalOffset)).toEqual(
        readFrameFacts(bytes, String),
      );
    }),
  );
});
