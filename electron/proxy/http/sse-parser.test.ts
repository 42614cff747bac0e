import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunksOf } from '../../../shared/json/json.test-support';
import { localEndpoint } from './rewrite';
import { SseParser } from './sse-parser';

const cuts = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1 });

function parse(chunks, budget = { free: Infinity }) {
  const events: unknown[] = [];
  const parser = new SseParser(budget, (event) => events.push(event));
  for (const chunk of chunks) parser.push(Buffer.from(chunk));
  return events;
}

test('any bytes come out as they went in, however the stream is cut and its lines end', () => {
  const line = fc
    .uint8Array()
    .map((bytes) => Buffer.from(bytes.filter((byte) => byte !== 10 && byte !== 13)).toString('latin1'));
  const event = fc.record({
    id: fc.nat().map(String),
    lines: fc.array(line, { minLength: 1 }),
    tight: fc.boolean(),
  });
  fc.assert(
    fc.property(
      fc.array(event),
      fc.constantFrom('\n', '\r', '\r\n'),
      fc.boolean(),
      cuts,
      (events, eol, bom, sizes) => {
        const rows = events.flatMap(({ id, lines, tight }) => [
          ...lines.map((text) => (tight && !text.startsWith(' ') ? 'data:' : 'data: ') + text),
          ': keep-alive',
          `id: ${id}`,
          '',
        ]);
        const stream = Buffer.from(
          (bom ? '\xef\xbb\xbf' : '') + rows.map((row) => row + eol).join(''),
          'latin1',
        );
        expect(parse(chunksOf(stream, sizes))).toEqual(
          events.map(({ id, lines }) => ({
            type: 'message',
            id,
            data: Buffer.from(lines.join('\n'), 'latin1'),
          })),
        );
      },
    ),
  );
});

test('data beyond the budget is counted, and the next event is whole', () => {
  const budget = { free: 8 };
  expect(parse(['data: 12345', '67890\n\ndata: ok\n\n'], budget)).toMatchObject([
    { data: 10 },
    { data: Buffer.from('ok') },
  ]);
  expect(budget.free).toBe(8);
});

test('only the endpoint is made local, however the stream is cut', async () => {
  const stream = (origin) =>
    `: é\r\nevent: endpoint\r\ndata: ${origin}/m?s=1\r\n\r\ndata: http://localhost:1/x\n\n`;
  await fc.assert(
    fc.asyncProperty(cuts, async (sizes) => {
      const rewriter = localEndpoint(new URL('http://localhost:1/sse'), 'http://127.0.0.1:2');
      for (const chunk of chunksOf(Buffer.from(stream('http://localhost:1')), sizes)) rewriter.write(chunk);
      expect(Buffer.concat(await rewriter.end().toArray()).toString()).toBe(stream('http://127.0.0.1:2'));
    }),
  );
});
