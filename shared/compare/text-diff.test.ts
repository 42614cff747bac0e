import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lineDiff, wordDiff } from './text-diff';

it('marks a reworded phrase as one piece', () => {
  const { a, b } = wordDiff('Lists all open orders.', 'Lists the newest orders.');
  expect(a.filter(({ changed }) => changed)).toEqual([{ text: 'all open', changed: true }]);
  expect(b.filter(({ changed }) => changed)).toEqual([{ text: 'the newest', changed: true }]);
});

it('keeps both texts whole', () => {
  fc.assert(
    fc.property(fc.lorem(), fc.lorem(), (a, b) => {
      const join = (pieces) => pieces.map(({ text }) => text).join('');
      const diff = wordDiff(a, b);
      expect([join(diff.a), join(diff.b)]).toEqual([a, b]);
    }),
  );
});

it('aligns changed lines and folds the rest', () => {
  expect(lineDiff('1\n2\n3\n4\nold', '1\n2\n3\n4\nnew\nmore')).toEqual([
    { skipped: 2 },
    { a: '3', b: '3', changed: false },
    { a: '4', b: '4', changed: false },
    { a: 'old', b: 'new', changed: true },
    { a: null, b: 'more', changed: true },
  ]);
});
