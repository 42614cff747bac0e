import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damage, damaged, oddMessage } from '../json/json.test-support';
import { outline, sourceOf, utf8 } from '../json/outline';
import { contentParts } from '../measure/content-parts';
import { readFrameFacts } from './facts';

const factsOf = (bytes) => readFrameFacts(bytes, (text) => text);
const indent = fc.constantFrom('', ' ', '\t\r');

test('every span, at any depth, holds exactly its value', () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'binary' }), indent, (value, space) => {
      const text = JSON.stringify(value, null, space);
      const bytes = utf8(text);
      const check = (node, expected) => {
        const source = sourceOf(bytes, node);
        expect(source).toBe(source.trim());
        expect(JSON.stringify(JSON.parse(source))).toBe(JSON.stringify(expected));
        node.elements?.forEach((element, index) => check(element, expected[index]));
        for (const { key, value: child } of node.members ?? []) check(child, expected[key]);
      };
      check(outline(bytes), JSON.parse(text));
    }),
  );
});

test('damaged bytes are messages or stray, and never an exception', () => {
  const frame = fc.oneof(oddMessage, fc.array(oddMessage, { maxLength: 3 }));
  fc.assert(
    fc.property(frame, damage, fc.nat(40), (value, edits, maxBytes) => {
      const bytes = damaged(JSON.stringify(value), edits);
      const { messages, stray } = factsOf(bytes);
      expect(messages.length === 0).toBe(stray !== undefined);
      if (!stray) expect(() => JSON.parse(new TextDecoder().decode(bytes))).not.toThrow();
      for (const part of contentParts(bytes, maxBytes) ?? []) expect(part.bytes).toBeLessThan(bytes.length);
    }),
  );
});

test('a message has the same facts in a batch as alone, and a span that is its own bytes', () => {
  fc.assert(
    fc.property(fc.array(oddMessage, { maxLength: 4 }), (batch) => {
      const bytes = utf8(JSON.stringify(batch));
      const { messages } = factsOf(bytes);
      expect(messages).toHaveLength(batch.length);
      messages.forEach(({ span: [start, length], ...facts }, index) => {
        const alone = JSON.stringify(batch[index]);
        expect(sourceOf(bytes, { start, end: start + length })).toBe(alone);
        expect([facts]).toEqual(factsOf(utf8(alone)).messages);
      });
    }),
  );
});
