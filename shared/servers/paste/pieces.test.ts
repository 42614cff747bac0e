import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatCommandLine, parseCommandLine } from '../command-line';
import { isPlainCommand, plainUrl } from './pieces';
import { placeholdersIn } from './placeholders';

test.each([
  ['localhost:3000/mcp', 'http://localhost:3000/mcp'],
  [' 127.0.0.1:8000\n', 'http://127.0.0.1:8000'],
  ['[::1]:3000/sse', 'http://[::1]:3000/sse'],
  ['192.168.1.20/mcp', 'http://192.168.1.20/mcp'],
  ['devbox:3000/mcp', 'http://devbox:3000/mcp'],
  ['mcp.example.com/mcp?team=1&a=2', 'https://mcp.example.com/mcp?team=1&a=2'],
  ['10.example.com:8443', 'https://10.example.com:8443'],
  ['`https://example.com/mcp`', 'https://example.com/mcp'],
  ['```\n<https://example.com/mcp?config=e30>\n```', 'https://example.com/mcp?config=e30'],
])('%j is an address', (text, url) => expect(plainUrl(text)).toBe(url));

test.each([
  '',
  'A=1 npx notes',
  '# start it\nnpx notes',
  'server.py',
  'bin/server',
  'Notes.app/Contents/MacOS/notes',
  'C:\\notes\\server.exe',
  'node "half typed',
  '$ npx -y notes \\\n  --read-only',
  'claude mcp serve',
  'npx -y @smithery/cli run @acme/notes',
  'docker run -i -p localhost:80:80 notes',
  'npx notes --key <YOUR KEY>',
])('%j is a plain command', (text) => {
  expect([isPlainCommand(text), plainUrl(text)]).toEqual([true, undefined]);
});

test('a command that the form wrote is still plain', () => {
  fc.assert(
    fc.property(fc.array(fc.string()), (args) => isPlainCommand(formatCommandLine(['node', ...args]))),
  );
});

test.each([
  ['npx notes --key <YOUR KEY> /path/to/notes', ['<YOUR KEY>', '/path/to/notes']],
  ['KEY=sk_your_api_key_here npx notes /Users/username/notes', ['username', 'sk_your_api_key_here']],
  ['KEY=ghp_xxxxxxxx TOKEN=sk-... npx notes API_KEY_HERE', ['API_KEY_HERE', 'xxxxxxxx', '...']],
  ['KEY=aYour9xxxB go run ./... /srv/yours/path /home/ann/to', []],
])('finds the placeholders in %j', (text, found) => {
  expect(placeholdersIn({ kind: 'stdio', ...parseCommandLine(text) })).toEqual(found);
});
