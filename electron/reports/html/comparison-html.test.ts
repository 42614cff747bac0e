import { expect, test } from 'vitest';
import { comparisonHtml } from './comparison-html';
import { sampleComparison } from './sample-comparison.test-support';

test('shows breaches, growth, failures, diffs and what a file lacks', () => {
  const html = comparisonHtml(sampleComparison('read_file'), ['Grew past 10%.']);
  for (const part of [
    '<h1>read_file grew.</h1>',
    'Grew past 10%.',
    '+2.00 kB (+200%)',
    'now fails',
    '<del>one</del>',
    '<ins>every</ins>',
    'class="added"',
    'not in this file',
    'Calls made only in A',
  ]) {
    expect(html).toContain(part);
  }
  expect(html).not.toMatch(/NaN|undefined/);
});

test.each([
  ['=1+1', '=1+1'],
  ['<img src=x>', '&lt;img src=x&gt;'],
  ['</title></svg><img>', '&lt;/title&gt;&lt;/svg&gt;&lt;img&gt;'],
  ['a\u001b[2J\u009b\u202e', 'a‹U+001B›[2J‹U+009B›‹U+202E›'],
])('a tool named %j stays text', (name, shown) => {
  const html = comparisonHtml(sampleComparison(name), [name]);
  expect(html).toContain(`<code>${shown}</code>`);
  expect(html).not.toMatch(/<img|(?!\n)[\p{Cc}\p{Cf}]/u);
});
