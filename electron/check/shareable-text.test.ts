import { expect, test } from 'vitest';
import { shareableAnswer, shareableArguments } from './shareable-text';

const RECORD = { cargo: 'eleven brass sextants', packer: 'the night shift', port: 'Valparaíso' };
const withheld = {
  replies: [JSON.stringify(RECORD), 'Berth 4 is free today', 'ok'],
  secrets: ['tide-table-99'],
};

test.each([
  ['It is ok: the cargo is sextants.', 'It is ok: the cargo is sextants.'],
  ['See:\n- cargo: eleven brass sextants\n- packer: the night shift\nBye', 'See:\n- [reply removed]\nBye'],
  ['It says "Berth 4 is free today".', 'It says "[reply removed]".'],
  ['Run `ls` or\n```sh\nls -l', 'Run [code removed] or\n[code removed]'],
  ['Use tide-table-99.', 'Use *************.'],
  [`${'a'.repeat(1999)}😀`, `${'a'.repeat(1999)}…`],
])('answer %#', (answer, expected) => {
  expect(shareableAnswer(answer, withheld)).toBe(expected);
});

test('arguments keep their shape, without replies or secrets', () => {
  const json = JSON.stringify({ n: 1, notes: ['Berth 4 is free today', 'tide-table-99'] });
  expect(shareableArguments(json, withheld)).toEqual({ n: 1, notes: ['[reply removed]', '*************'] });
  expect(shareableArguments(JSON.stringify(RECORD), withheld)).toBe('{"[reply removed]"}');
  expect(shareableArguments('{"n":', withheld)).toBe('{"n":');
});
