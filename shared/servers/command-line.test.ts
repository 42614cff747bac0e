import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatCommandLine, formatEnvLines, parseCommandLine, parseEnvLines } from './command-line';

const awkward = fc.string({ unit: fc.constantFrom(...'ab=\'"\\ \t\r\n$#|&~^`é') });

test.each([
  ['$ npx -y pkg  ~/notes # mine', ['npx', '-y', 'pkg', '~/notes']],
  [`a "b c" 'd "e' f\\ g ""`, ['a', 'b c', 'd "e', 'f g', '']],
  ['a "{\\"n\\":1}" \'$HOME|\'', ['a', '{"n":1}', '$HOME|']],
  ['docker run \\\r\n  -i \\ \n  image', ['docker', 'run', '-i', 'image']],
  ['# start it\n> npx pkg\n    --read-only\n', ['npx', 'pkg', '--read-only']],
  ['node dist\\index.js C:\\data\\ x', ['node', 'dist\\index.js', 'C:\\data\\', 'x']],
  ['"C:\\Program Files\\" \\\\host\\share', ['C:\\Program Files\\', '\\\\host\\share']],
])('splits %j', (text, command) => {
  expect(parseCommandLine(text)).toEqual({ command, env: {} });
});

test('only leading assignments are variables', () => {
  expect(parseCommandLine('A=1 B="x y=z" run C=3')).toEqual({
    command: ['run', 'C=3'],
    env: { A: '1', B: 'x y=z' },
  });
});

test.each([
  ['node "a', /never closed/],
  ['node x || node y', /"\|\|" cannot work/],
  ['node y 2>log', /">" cannot work/],
  ['node "$HOME/y"', /"\$HOME" is not filled in/],
  ['node a\nnode b', /2 commands/],
  ['npx –y pkg', /long dash/],
  ['A=1', /Enter the command/],
])('refuses %j', (text, message) => {
  expect(() => parseCommandLine(text)).toThrow(message);
});

test('any command survives formatting', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(awkward, fc.string()), { minLength: 1 }), (command) => {
      expect(parseCommandLine(formatCommandLine(command))).toEqual({ command, env: {} });
    }),
  );
});

test('reads a .env file', () => {
  const text = '\uFEFF# keys\r\nexport A=1 # one\r\n\r\nB = "x\\ny"\nC=\'l1\nl2\'\nD=a#b\nE=\nF="C:\\new"';
  expect(parseEnvLines(text)).toEqual({ A: '1', B: 'x\ny', C: 'l1\nl2', D: 'a#b', E: '', F: 'C:\\new' });
  expect(() => parseEnvLines('A=1\n\noops')).toThrow(/^Line 3 .*NAME=value/);
  expect(() => parseEnvLines('A=1\nB="x')).toThrow(/^Line 2 .*quote/);
});

test('any environment survives formatting', () => {
  fc.assert(
    fc.property(fc.dictionary(fc.stringMatching(/^[A-Z]\w*$/), awkward), (env) => {
      expect(parseEnvLines(formatEnvLines(env))).toEqual(env);
    }),
  );
});
