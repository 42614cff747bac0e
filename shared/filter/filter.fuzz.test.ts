import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileFilter } from './compile-filter';
import { describeTerm, FILTER_KEYS, IS_VALUES, parseFilter } from './parse-filter';
import { suggestTerms } from './suggest';

const noise = fc.oneof(
  fc.constantFrom(
    ...'"\\*-><=:.,( ',
    '1k',
    '1e999',
    '2s',
    'client',
    '__proto__',
    'constructor',
    'İ',
    ...IS_VALUES,
  ),
  fc.string({ unit: 'binary', maxLength: 3 }),
);
const key = fc.constantFrom('', ...FILTER_KEYS.map(({ key }) => `${key}:`));
const term = fc.tuple(key, fc.array(noise, { maxLength: 3 })).map(([name, rest]) => name + rest.join(''));
const filter = fc.array(term, { maxLength: 4 }).map((terms) => terms.join(' '));

const ROWS = [
  { bytes: 1000, ms: null, from: 'client', kind: 'request', method: 'tools/call', tool: 'a*', id: '"1k"' },
  { bytes: 5, ms: 2000, from: 'server', kind: 'stray', method: null, tool: null, id: null },
];
const fields = {
  ...Object.fromEntries(Object.keys(ROWS[0]).map((name) => [name, (row) => ROWS[row][name]])),
  hasTag: (row) => row === 1,
};

function passing(terms) {
  const { settled, changing } = compileFilter(terms, fields, (text) => (row) => text.length % 2 === row);
  return [0, 1].filter((row) => settled(row) && (changing?.(row) ?? true));
}

test('any filter keeps the rows that all of its terms keep, and a minus keeps the others', () => {
  fc.assert(
    fc.property(filter, (text) => {
      const { terms } = parseFilter(text);
      expect(passing(terms)).toEqual(
        [0, 1].filter((row) => terms.every((one) => passing([one]).includes(row))),
      );
      for (const one of terms) {
        expect([...passing([one]), ...passing([{ ...one, negated: !one.negated }])].sort()).toEqual([0, 1]);
        expect(describeTerm(one)).not.toMatch(/undefined|NaN/);
      }
    }),
  );
});

test('suggestions come at any caret, and leave it inside the filter', () => {
  fc.assert(
    fc.property(filter, fc.nat(), fc.array(term), (text, place, names) => {
      for (const suggestion of suggestTerms(text, place % (text.length + 1), {
        tools: names,
        methods: names,
      })) {
        expect(suggestion.filter.slice(0, suggestion.caret)).toContain(suggestion.term);
      }
    }),
  );
});

test('a suggested tool, whatever its name, reads back as that name', () => {
  fc.assert(
    fc.property(term.filter(Boolean), (name) => {
      const [suggestion] = suggestTerms('tool:', 5, { tools: [name], methods: [] });
      expect(parseFilter(suggestion.filter)).toMatchObject({
        terms: [{ key: 'tool', value: name }],
        errors: [],
      });
    }),
  );
});
