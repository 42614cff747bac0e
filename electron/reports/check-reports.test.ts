import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { checkOf, runsOf } from '../../shared/check/checks.test-support';
import { compareChecks } from '../../shared/check/compare-checks';
import { CAUTIONS } from '../../shared/check/wording';
import { formatCheck, formatCheckComparison } from './check-text';
import { checkHtml } from './html/check-html';

const result = checkOf(['RRRRRR fetch', 'RRWNFR'], { tools_not_called: ['erase'] });

test.each([formatCheck, checkHtml])(
  'report %# gives the state, the worst question first, and the cautions',
  (format) => {
    const report = format(result);
    for (const text of [
      'Fail: right first in 9 of 11 runs',
      'small-model',
      '1.2.0',
      '2026-03-01',
      'erase',
      ...CAUTIONS,
    ])
      expect(report).toContain(text);
    expect(report).toMatch(/Request number 2.*Request number 1/s);
  },
);

test('the terminal tells runs apart without colour', () => {
  expect(stripVTControlCharacters(formatCheck(result))).toMatch(/Fail +q2 +●●▲×○● 3\/5 +3\.0 s +1 /);
});

test('the page opens every run, and gives each result its own shape', () => {
  const page = checkHtml(result);
  expect(page.match(/<details class="run"/g)).toHaveLength(12);
  expect(new Set(page.match(/(?<=<\/title>)<(circle|path)[^>]*>/g)).size).toBe(4);
  expect(page).not.toMatch(/<script|src=|href=/);
});

test('a comparison shows both sides of a question, and the bytes', () => {
  const edited = checkOf(['RRRRRR'], { declared_bytes_with_overrides: 1060 });
  const text = stripVTControlCharacters(formatCheckComparison(compareChecks(checkOf(['WWWWWW']), edited)));
  expect(text).toMatch(/▲{6} 0\/6 Fail +●{6} 6\/6 OK +better/);
  expect(text).toContain('1,000 B → 1,060 B (+60 B)');
});

test('hostile text stays text', () => {
  const text = '<img x>\x1b[2J\u202e';
  const calls = [{ tool: text, arguments: { [text]: text }, executed: false, returned_bytes: null }];
  const runs = runsOf('RRF').map((run) => ({ ...run, calls, answer: text, error: text }));
  const hostile = checkOf([], {
    model: text,
    checked_at: '\x1b[2J',
    server: { name: text, version: text },
    overrides: { tools: { [text]: { description: text } } },
    tools_not_called: [text],
    questions: [{ id: text, text, right_tools: [text, 'search'], runs }],
  });
  const page = checkHtml(hostile);
  expect(page).not.toContain('<img');
  for (const report of [page, formatCheck(hostile), formatCheckComparison(compareChecks(result, hostile))]) {
    expect(report).toContain('‹U+001B›[2J‹U+202E›');
    expect(report).not.toContain('\x1b[2J');
    expect(report).not.toContain('\u202e');
  }
});
