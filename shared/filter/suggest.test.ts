import { expect, it } from 'vitest';
import { suggestTerms } from './suggest';

const vocabulary = { tools: ['read_file', 'odd name'], methods: ['tools/call'] };
const filters = (text, caret = text.length) =>
  suggestTerms(text, caret, vocabulary).map(({ filter }) => filter);

it('offers keys, then values from the traffic', () => {
  expect(filters('m')).toEqual(['method:', 'ms:']);
  expect(filters('is:error -tool:')).toEqual(['is:error -tool:read_file ', 'is:error -tool:"odd name" ']);
  expect(filters('read')).toEqual(['tool:read_file ']);
});

it('replaces only the word at the caret', () => {
  expect(suggestTerms('is:unans bytes:>1k', 5, vocabulary)).toEqual([
    { term: 'is:unanswered', meaning: 'is unanswered', filter: 'is:unanswered bytes:>1k', caret: 14 },
  ]);
});

it('has nothing to offer for an unknown key', () => {
  expect(filters('size:')).toEqual([]);
});
