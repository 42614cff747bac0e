import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chunksOf } from '../../../shared/json/json.test-support';
import { SseParser } from './sse-parser';

/** The standard's rules, applied to a whole stream at once. Each character stands for one byte. */
function eventsIn(stream) {
  const events = [];
  let [fields, data] = [{}, []];
  for (const line of stream
    .replace(/^\xef\xbb\xbf/, '')
    .split(/\r\n|\r|\n/)
    .slice(0, -1)) {
    const [, name, raw = ''] = /^([^:]*)(?:: ?(.*))?$/s.exec(line);
    const value = Buffer.from(raw, 'latin1').toString();
    if (name === 'data') data.push(raw);
    if (name === 'event') fields.type = value;
    if (name === 'id' && !value.includes('\0')) fields.id = value;
    if (name === 'retry' && /^\d+$/.test(value)) fields.retry = Number(value);
    if (line !== '') continue;
    if (data.length + Object.keys(fields).length > 0)
      events.push({
        ...fields,
        type: fields.type || 'message',
        data: Buffer.from(data.join('\n'), 'latin1'),
      });
    [fields, data] = [{}, []];
  }
  return events;
}

const piece = fc.oneof(
  {
    arbitrary: fc.constantFrom(
      'data',
      'data:',
      'data: ',
      'event:',
      'id:',
      'retry:',
      ':',
      ' ',
      '7',
      '\0',
      '\xef\xbb\xbf',
    ),
    weight: 4,
  },
  { arbitrary: fc.constantFrom('\n', '\r', '\r\n', '\n\n'), weight: 3 },
  fc.uint8Array({ maxLength: 4 }).map((bytes) => Buffer.from(bytes).toString('latin1')),
);

test('any stream, cut anywhere, gives the events of the standard and returns its budget', () => {
  const cuts = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(piece, { size: 'medium' }), cuts, fc.nat(30), (pieces, sizes, room) => {
      const stream = pieces.join('');
      const [events, budget] = [[], { free: room }];
      const parser = new SseParser(budget, (event) => events.push(event));
      for (const chunk of chunksOf(Buffer.from(stream, 'latin1'), sizes)) parser.push(chunk);
      parser.discard();
      expect(events).toEqual(
        eventsIn(stream).map((event) =>
          event.data.length > room ? { ...event, data: event.data.length } : event,
        ),
      );
      expect(budget.free).toBe(room);
    }),
  );
});
