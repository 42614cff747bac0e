import { expect, test } from 'vitest';
import { readSnippet } from './read-snippet';

const ENTRY = '{"command": "npx", "args": ["notes"]}';

test.each([
  `{"mcpServers": {"notes": ${ENTRY}}}`,
  `{"mcp": {"servers": {"notes": ${ENTRY}}}}`,
  `"context_servers": {"notes": ${ENTRY}}`,
  `{"notes": ${ENTRY}}`,
  `// Mine\r\n"notes": ${ENTRY}, // the last`,
  `${ENTRY},`,
  '```json\n' + ENTRY + '\n```',
  '[mcp_servers.notes]\ncommand = "npx"\nargs = ["notes"]',
  'command = "npx"\nargs = ["notes"]',
])('reads %j', (text) => {
  expect(readSnippet(text)).toEqual([
    { name: 'notes', spec: { kind: 'stdio', command: ['npx', 'notes'], env: {} }, problem: null },
  ]);
});

test('a variable that is not set stays as written, with the reason', () => {
  expect(readSnippet('{"command": "${A}", "args": ["${env:B}", "$A"]}', { env: { A: 'a' } })).toMatchObject([
    { spec: { command: ['a', '${env:B}', '$A'] }, problem: expect.stringContaining('variable B') },
  ]);
});

test.each([
  [' ', 'is empty'],
  ['{"theme": "dark"}', 'no server'],
  ['"a": {\n"command": node}', 'line 2'],
])('refuses %j', (text, cause) => expect(() => readSnippet(text)).toThrow(cause));
