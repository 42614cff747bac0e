import fc from 'fast-check';
import words from 'gpt-tokenizer/bpeRanks/o200k_base';
import { countTokens as libraryCount } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { countTokens } from './vocabulary';

test('any text counts as it does with the whole vocabulary', () => {
  const word = fc.nat(words.length - 1).map((rank) => String(words[rank]));
  const text = fc.array(fc.oneof(word, fc.string({ unit: 'binary' }), fc.constant('\ufeff')), {
    size: 'medium',
  });
  fc.assert(fc.property(text, (parts) => countTokens(parts.join('')) === libraryCount(parts.join(''))));
});

test('every word is found', () => {
  const miscounted = words.filter(
    (word) => typeof word === 'string' && countTokens(word) !== libraryCount(word),
  );
  expect(miscounted).toEqual([]);
});
