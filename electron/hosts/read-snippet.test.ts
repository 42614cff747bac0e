import { describe, expect, test } from 'vitest';
import { isPlainCommand, plainUrl } from '../../shared/servers/paste/pieces';
import { readSnippet } from './read-snippet';

const ENTRY = '{"command": "npx", "args": ["notes"]}';
const NAMED = '{"name":"notes","command":"npx","args":["notes"]}';
const URL = 'http://127.0.0.1:4100/mcp';
const fenced = (code, language = 'sh') => `\`\`\`${language}\n${code}\n\`\`\``;
const base64 = (text) => Buffer.from(text).toString('base64');
const escaped = encodeURIComponent;
const CURSOR = `cursor://anysphere.cursor-deeplink/mcp/install?name=notes&config=${base64(ENTRY)}`;
const VS_CODE = `vscode:mcp/install?${escaped(NAMED)}`;

function read(text, env = {}) {
  // The form would otherwise start it as it stands.
  expect(isPlainCommand(text) || plainUrl(text) !== undefined).toBe(false);
  return readSnippet(text, { env });
}
const notes = (more = {}) => [
  { name: 'notes', spec: { kind: 'stdio', command: ['npx', 'notes'], env: {}, ...more }, problem: null },
];

describe.each(
  Object.entries({
    config: [
      `{"mcpServers": {"notes": ${ENTRY}}}`,
      `{"mcp": {"servers": {"notes": ${ENTRY}}}}`,
      `"context_servers": {"notes": ${ENTRY}}`,
      `{"notes": ${ENTRY}}`,
      `// Mine\r\n"notes": ${ENTRY}, // the last`,
      `# ~/.cursor/mcp.json\n{"mcpServers": {\n...\n"notes": ${ENTRY}}}`,
      `${ENTRY},`,
      ENTRY.slice(1, -1),
      '“notes”: {\u00A0“command”: “npx”, “args”: [“notes”]}',
      '{"notes": {"command": "npx notes"}}',
      '[mcp_servers.notes]\ncommand = "npx"\nargs = ["notes"]',
      '# Mine\r[mcp_servers.notes]\rcommand = "npx"\rargs = ["notes"]\r',
      '[[mcp_servers]]\nname = "notes"\ncommand = "npx"\nargs = ["notes"]',
      'command = "npx"\nargs = ["notes"]',
    ],
    Markdown: [
      fenced(ENTRY, 'json'),
      fenced('$ npx notes'),
      '~~~\nnpx notes\n~~~',
      'npx notes\n```',
      fenced('# start it\nnpx notes'),
      `## Set-up\n\nInstall it:\n\n${fenced('npm install')}\nThen edit \`mcp.json\`:\n  ${fenced(ENTRY, 'json')}\nThat's all.`,
      `${fenced('claude mcp add notes npx notes')}\nor\n${fenced(`{"notes": ${ENTRY}}`, 'json')}`,
      '> ```sh\n> npx notes\n> ```',
      '`npx notes`',
      '- **Codex:** `codex mcp add notes -- npx notes`, then check `/mcp`.',
    ],
    installer: [
      'claude mcp add notes npx notes',
      'claude mcp add --scope user --transport=stdio notes -- npx notes',
      'claude mcp add notes npx notes -s project',
      `claude mcp add-json --scope user notes '${ENTRY}'`,
      `claude mcp add-json notes '{\n"command": "npx",\n"args": ["notes"]\n}' -s user`,
      'npx -y @openai/codex mcp add notes -- npx notes',
      '"/opt/My Tools/gemini" mcp add --trust --timeout 5000 notes npx notes',
      'npx @modelcontextprotocol/inspector@latest npx notes',
      'droid mcp add notes "npx notes"',
      'q mcp add --name notes --command npx --args notes',
      'claude mcp add notes -- npx notes\nclaude mcp list\n\n# Codex\ncodex mcp add notes -- npx notes',
      `code --add-mcp '${NAMED}'`,
      `code-insiders --add-mcp ${JSON.stringify(NAMED)}`,
      `code --add-mcp '${NAMED.replaceAll('"', '"""')}'`,
      'npx install-mcp "npx notes" --client cursor',
    ],
    link: [
      CURSOR,
      VS_CODE,
      `vscode:mcp/install?${NAMED}`,
      `vscode-insiders:mcp/install?${escaped(`{"name":"notes","config":${ENTRY}}`)}`,
      `https://insiders.vscode.dev/redirect?url=${escaped(VS_CODE)}`,
      `https://vscode.dev/redirect/mcp/install?${new URLSearchParams({ name: 'notes', config: ENTRY })}`,
      `https://cursor.com/en/install-mcp?name=notes&config=${escaped(base64('{"command":"npx notes"}'))}`,
      `[![Add](https://example.com/a.svg)](${CURSOR})[![Add](https://example.com/b.svg)](${VS_CODE})`,
      `<a href="${CURSOR.replace('&', '&amp;')}"><img src="https://example.com/a.svg"></a>`,
      `lmstudio://add_mcp?name=notes&config=${base64(ENTRY)}`,
      'goose://extension?cmd=npx&arg=notes&name=notes',
    ],
  }),
)('%s', (_kind, texts) => test.each(texts)('reads %j', (text) => expect(read(text)).toEqual(notes())));

test.each([
  'claude mcp add notes -e A=1 -e B="x y=z" -- npx notes',
  'claude mcp add -e A=1 "B=x y=z" notes -- npx notes',
  'codex mcp add notes \\\n  --env A=1 \\\n  --env=B=“x y=z” \\\n  -- npx notes',
  "gemini mcp add notes npx notes -e A=1 --env 'B=x y=z'",
  'export A=1\nexport B="x y=z" # the key\nnpx notes',
  '$ export A=1 && B="x y=z" npx notes',
  `First:\n${fenced('export A=1 B=‘x y=z’')}\nThen:\n${fenced('npx notes')}`,
  'rem Windows\r\nC:\\work> set A=1\r\nC:\\work> set "B=x y=z"\r\nC:\\work> npx ^\r\n  notes',
  'PS C:\\My work> $env:A = 1; $env:B="x y=z"\nPS C:\\My work> npx `\n>> notes',
  '{"mcp":{"notes":{"type":"local","command":["npx","notes"],"environment":{"A":"1","B":"x y=z"}}}}',
  '"notes":{"type":"local","command":["npx","notes"],"environment":{"A":"{env:ONE}","B":"x y=z"}}',
  'claude mcp add notes -e A=$ONE -e B="x y=z" -- npx notes',
])('takes the variables of %j', (text) => {
  expect(read(text, { ONE: '1' })).toEqual(notes({ env: { A: '1', B: 'x y=z' } }));
});

test.each([
  `claude mcp add --transport http notes ${URL} --header "Authorization: Bearer k"`,
  `gemini mcp add -t http -H 'Authorization: Bearer k' notes ${URL.replace('http://', '')}`,
  `export KEY=k\ncodex mcp add notes --url ${URL} --bearer-token-env-var KEY`,
  `amp mcp add notes --header "Authorization=Bearer k" ${URL}`,
  `npx add-mcp ${URL} --name notes --header "Authorization: Bearer k"`,
  `"notes": {"url": "${URL.replace('http://', '')}", "headers": {"Authorization": "Bearer k"}}`,
])('takes the URL of %j', (text) => {
  const spec = { kind: 'http', url: URL, headers: { Authorization: 'Bearer k' } };
  expect(read(text)).toEqual([{ name: 'notes', spec, problem: null }]);
});

test("the server's own flags stay its own", () => {
  const command = ['npx', 'mcp-remote', `${URL}?a=1&b=2`, '--header', 'A:b', '-e', 'KEY', '-s', 'x'];
  for (const between of ['', '--'])
    expect(read(`claude mcp add notes ${between} ${command.join(' ')}`)).toEqual(notes({ command }));
});

test("a link's text keeps its accents, brackets and plus signs", () => {
  const command = ['notes', 'José (c++) >>>???'];
  const entry = JSON.stringify({ name: 'notes', command: command[0], args: command.slice(1) });
  expect(base64(entry)).toMatch(/\+/);
  for (const link of [CURSOR.replace(base64(ENTRY), base64(entry)), `vscode:mcp/install?${escaped(entry)}`])
    expect(read(`[Install](${link})`)).toEqual(notes({ command }));
});

test("one server's missing variable does not hold back another", () => {
  const servers = read('codex mcp add a -- a $KEY\ncodex mcp add b -- b');
  expect(servers.map(({ problem }) => problem)).toEqual([expect.stringContaining('KEY'), null]);
});

test.each([
  'uv --directory /srv/add-mcp run main.py',
  'uv run add-mcp --stdio',
  '/srv/venv/bin/add-mcp --stdio',
  'npx -y @modelcontextprotocol/server-filesystem /srv/install-mcp /srv/notes',
  'uvx mcp-server-git --repository /srv/@modelcontextprotocol/inspector',
])("a server or a folder with an installer's name is no installer: %s", (line) => {
  expect(isPlainCommand(line)).toBe(true);
});

test('cd gives the folder', () => {
  expect(read('cd "/srv/my notes" && cd app && npx notes')).toEqual(notes({ cwd: '/srv/my notes/app' }));
});

test('a variable that is not set stays as written, with the reason', () => {
  expect(read('{"command": "${A}", "args": ["${env:B}", "$A"]}', { A: 'a' })).toMatchObject([
    { spec: { command: ['a', '${env:B}', '$A'] }, problem: expect.stringContaining('variable B') },
  ]);
});

test.each([
  ['npx notes $KEY', 'variable KEY'],
  ['claude mcp add notes -- node $(pwd)/notes.js', 'fill in $PWD'],
  ['claude mcp add notes -e A=$(cat key | head -1) -- npx notes', 'fill in $(cat'],
  ['cd notes && node .', 'folder notes'],
  ['{"command": "claude", "args": ["mcp", "add", "a", "b"]}', 'an installer'],
])('holds back %j', (text, cause) => expect(read(text)[0].problem).toContain(cause));

test.each([
  ['{"theme": "dark"}', 'no server'],
  ['"a": {\n"command": node}', 'line 2'],
  [`Add this:\n${fenced('"a": {\n"command": node}')}`, 'line 4'],
  ['npm run build\nnode dist/index.js', '2 commands'],
  ['npm run build && claude mcp add notes npx notes', '2 commands'],
  ['npx -y @smithery/cli@latest install @acme/notes --client claude', 'manual setup'],
  ['gemini extensions install https://example.com/notes', 'manual setup'],
  ['uv run fastmcp install claude-desktop notes.py', 'write "run"'],
  ['pip install notes', 'in a terminal'],
  ['claude mcp add notes', 'neither a command nor a URL'],
  ['mcpServers:\n  - name: notes\n    command: npx', 'YAML'],
  [`${CURSOR}%`, 'whole link'],
  [VS_CODE.slice(0, -9), 'install link'],
])('refuses %j', (text, cause) => expect(() => read(text)).toThrow(cause));
