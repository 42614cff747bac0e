import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Column, HashColumn } from './column';
import { sha256 } from './transcript.test-support';

test('a column gives back each number exactly, however its pages had to widen', () => {
  const index = fc.oneof(fc.nat(40), fc.integer({ min: 65_530, max: 65_540 }), fc.nat(300_000));
  const value = fc.oneof(
    fc.constantFrom(0, 255, 256, 65_535, 65_536, 2 ** 32 - 1, 2 ** 32, 2 ** 53 - 1, -1, 0.001),
    fc.nat(300),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(index, value), { maxLength: 40 }), index, (writes, other) => {
      const [column, model] = [new Column(), new Map(writes)];
      for (const write of writes) column.set(...write);
      for (const at of [...model.keys(), other]) expect(column.get(at)).toBe(model.get(at) ?? 0);
    }),
  );
});

test('a column of hashes gives back each text as it was', () => {
  const hashes = [
    '',
    'h',
    '0'.repeat(64),
    'f'.repeat(64),
    'F'.repeat(64),
    `${sha256('a')}0`,
    ...'abc'.split('').map(sha256),
  ];
  const column = new HashColumn();
  hashes.forEach((hash, index) => column.set(index, hash));
  expect(hashes.map((_, index) => column.get(index))).toEqual(hashes);
});
