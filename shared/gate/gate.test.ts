import fc from 'fast-check';
import { expect, test } from 'vitest';
import { serialiseGate } from './gate-file';
import { parseGate } from './parse-gate';
import { RootFolder } from './root-folder';

test('any arguments come back from the file as they were sent', () => {
  const root = new RootFolder('/srv/a$&b');
  const piece = fc.constantFrom('$', '{ROOT}', '${ROOT}', '/srv/a$&b', '/', 'x', ' ', '"', '\\', 'n');
  const text = fc.array(piece).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(text, text, fc.bigInt(), (key, value, big) => {
      const sent = `{${JSON.stringify(key)}:[${JSON.stringify(value)},${big},1.50]}`;
      const file = serialiseGate({
        declaredBytes: 1,
        tools: [],
        calls: [{ tool: 't', argumentsJson: root.collapse(sent) }],
      });
      expect(root.expand(parseGate(file, 'gate.json').calls[0].argumentsJson)).toBe(sent);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('names the folder only where it is a whole path', () => {
  const root = new RootFolder('/app');
  expect(root.collapse('["/app/a","/app","/apple","/app.bak","/usr/app","${ROOT}"]')).toBe(
    '["${ROOT}/a","${ROOT}","/apple","/app.bak","/usr/app","$${ROOT}"]',
  );
  expect(new RootFolder('/').collapse('["/a /"]')).toBe('["/a /"]');
});

test.each([
  ['/home/zoë/my repo', '"Allowed:\\n/home/zoë/my repo."', '"Allowed:\\n${ROOT}."'],
  ['/home/zoë/my repo', '"/home/zo\\u00eb/my repo/a"', '"${ROOT}/a"'],
  ['/home/zoë/my repo', '"file:///home/zo%C3%AB/my%20repo/a"', '"file://${ROOT}/a"'],
  ['C:\\src', JSON.stringify(JSON.stringify('C:\\src')), '"\\"${ROOT}\\""'],
])('discounts %s in %s', (folder, wire, neutral) => {
  const root = new RootFolder(folder);
  expect(root.neutralise(wire)).toBe(neutral);
  expect(root.surplus(wire)).toBe(Buffer.byteLength(wire) - Buffer.byteLength(neutral));
});

test.each([
  ['{"name":"app"}', 'gate.json is not a gate file'],
  ['{"weighbridge_gate":2}', 'gate.json is in gate format 2'],
  ['{"weighbridge_gate":1,"calls":[', 'gate.json is cut short'],
  [
    '{"weighbridge_gate":1,"calls":[{"tool":"a","args":{}}]}',
    'gate.json, at calls[0]: Unrecognized key: "args"',
  ],
  ['{"weighbridge_gate":1,"calls":[{"tool":"a","outcome":"succeeded"}]}', 'needs returned_bytes'],
])('refuses %s', (text, message) => {
  expect(() => parseGate(text, 'gate.json')).toThrow(message);
});
