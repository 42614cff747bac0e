import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatCount, formatList } from './format';

test('a count is written as Intl writes it', () => {
  const intl = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
  const counts = fc.oneof(
    fc.double(),
    fc.maxSafeInteger(),
    fc.integer().map((quarters) => quarters / 4),
  );
  const edges = [0, -0, 0.49999999999999994, 0.5, 2.5, 999, 999.5, 1000, 1e15 - 0.5, 1e21, NaN];
  for (const count of [...edges, ...fc.sample(counts, 1000)])
    expect(formatCount(count)).toBe(intl.format(count));
});

test('a list is written as Intl writes it in British English', () => {
  const intl = new Intl.ListFormat('en-GB');
  for (const letters of ['', 'a', 'ab', 'abc', 'abcd'])
    expect(formatList(letters)).toBe(intl.format(letters));
});
