import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { table } from './terminal';

test('columns line up, whatever their letters', () => {
  const names = ['plain', '·×–—…≈−›→', '天気', 'e\u0301', '👍🏽', ''];
  const lines = table(
    [{ title: 'Tool' }, { title: 'N' }],
    names.map((name) => [name, '1']),
  );
  expect(lines.map((line) => stringWidth(line))).toEqual(Array(7).fill(12));
});
