import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Distribution } from './distribution';
import { roundedRatio, spreadOf } from './spread';

const upTo = (n) => Array.from({ length: n }, (_, index) => index);

test('an empty spread is all zeros', () => {
  expect(spreadOf([])).toEqual({ n: 0, min: 0, p50: 0, p95: 0, max: 0 });
});

test('an index halfway between two values goes to the even one', () => {
  expect([2, 4, 6].map((n) => spreadOf(upTo(n)).p50)).toEqual([0, 2, 2]);
  expect([11, 31].map((n) => spreadOf(upTo(n)).p95)).toEqual([10, 28]);
  expect(spreadOf([100, 9, 20])).toEqual({ n: 3, min: 9, p50: 20, p95: 100, max: 100 });
});

test('ratios have two decimals, with exact ties to even', () => {
  expect([
    roundedRatio(1, 8),
    roundedRatio(3, 8),
    roundedRatio(1, 200),
    roundedRatio(203, 200),
    roundedRatio(2, 3),
  ]).toEqual([0.12, 0.38, 0, 1.02, 0.67]);
});

test('a distribution read while it grows equals one sorted at once', () => {
  fc.assert(
    fc.property(fc.array(fc.array(fc.nat(50))), (batches) => {
      const distribution = new Distribution();
      batches.forEach((batch, index) => {
        for (const value of batch) distribution.add(value);
        expect(distribution.spread()).toEqual(spreadOf(batches.slice(0, index + 1).flat()));
      });
    }),
    { seed: 1 },
  );
});
