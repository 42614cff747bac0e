import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { member, outline, sourceOf, tryOutline, utf8 } from './outline';
import { canonicalJson, indentJson, minifyJson } from './reformat';

const parses = (text) => {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
};

describe('outline', () => {
  it('accepts exactly what JSON.parse accepts', () => {
    const damage = fc.constantFrom('', ...'{}[],:"\\-0e.u \n\u0001é');
    fc.assert(
      fc.property(fc.json(), fc.nat(), damage, fc.constantFrom(0, 1, 512), (json, place, insert, depth) => {
        const at = place % json.length;
        const text = json.slice(0, at) + insert + json.slice(at + (place % 2));
        expect(tryOutline(utf8(text), depth) !== undefined).toBe(parses(text));
      }),
    );
  });

  it('gives each member the bytes of its own value', () => {
    fc.assert(
      fc.property(fc.dictionary(fc.string({ unit: 'grapheme' }), fc.jsonValue()), (object) => {
        const bytes = utf8(JSON.stringify(object, null, 1));
        const node = outline(bytes, 1);
        for (const [key, value] of Object.entries(object)) {
          expect(minifyJson(sourceOf(bytes, member(node, key)))).toBe(JSON.stringify(value));
        }
      }),
    );
  });

  it('survives any nesting', () => {
    const text = '['.repeat(100_000) + ']'.repeat(100_000);
    expect(outline(utf8(text)).end).toBe(200_000);
    expect(indentJson(text)).toBe(text);
  });
});

describe('reformatting', () => {
  it('indents like JSON.stringify', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (value) => {
        expect(indentJson(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
      }),
    );
  });

  it('sorts keys and normalises escapes, but keeps digits', () => {
    expect(canonicalJson('{ "b": 9007199254740993, "a": ["\\u00e9", 1.0] }')).toBe(
      '{"a":["é",1.0],"b":9007199254740993}',
    );
  });
});
