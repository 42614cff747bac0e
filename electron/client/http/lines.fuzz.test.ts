import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asLine, elementsOf, LineSplitter } from './lines';

function split(input, cuts, maxBytes?) {
  const found = [];
  const splitter = new LineSplitter((line) => found.push(line), maxBytes);
  const ends = [...cuts.map((cut) => cut % (input.length + 1)).sort((a, b) => a - b), input.length];
  ends.forEach((end, index) => splitter.push(input.subarray(ends[index - 1] ?? 0, end)));
  splitter.endLine();
  return found;
}

const anyLine = fc
  .uint8Array({ maxLength: 40 })
  .map((bytes) => Buffer.from([0x7b, ...bytes.filter((byte) => byte !== 0x0a), 0x7d]));

test('lines keep every byte, whatever the chunks and endings, and a long one costs only itself', () => {
  const ending = fc.constantFrom('\n', '\r\n', '\n\n', '\r\n \r\n');
  fc.assert(
    fc.property(fc.array(fc.tuple(anyLine, ending)), anyLine, fc.array(fc.nat()), (ended, last, cuts) => {
      const input = Buffer.concat([...ended.flatMap(([line, end]) => [line, Buffer.from(end)]), last]);
      expect(split(input, cuts)).toEqual([...ended.map(([line]) => line), last]);
      const withLong = Buffer.concat([Buffer.from(`${'x'.repeat(51)}\n`), input]);
      expect(split(withLong, cuts, 50)).toEqual([51, ...split(input, [])]);
    }),
  );
});

test('JSON in any layout becomes one line, and loses nothing but line breaks', () => {
  const layout = fc.constantFrom('', '\n', '\r\n', '\r', ' \n\t');
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'binary' }), fc.bigInt(), layout, (value, id, gap) => {
      const pretty = JSON.stringify(value, null, 1).replaceAll('\n', gap);
      const json = `{${gap}"id":${id},${gap}"result":${pretty}}`;
      const line = asLine(Buffer.from(json + gap)).toString();
      expect(line).toBe(`${(json + gap).replace(/[\r\n]/g, '')}\n`);
      expect(JSON.parse(line)).toEqual(JSON.parse(json));
      expect(elementsOf(Buffer.from(`[${gap}${json},${gap}${json}]`)).map(String)).toEqual([json, json]);
    }),
  );
});
