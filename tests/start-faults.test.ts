import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { connect } from '../electron/client/connect';
import { withServer } from '../electron/client/with-server';
import { recordingPath } from '../electron/files/paths';
import { withSession } from '../electron/sessions/open-session';
import { scratchFolder } from './support/cli';
import { fixtureServer, ROOT } from './support/paths';

const reportOf = ({ sessionId }) => withSession(recordingPath(sessionId), (session) => session.report());
const node = (code) => [process.execPath, '-e', code];

async function launch(command, cwd?) {
  const spec = { kind: 'stdio', command, env: {}, cwd };
  return reportOf(await withServer({ spec, origin: 'test' }, (client) => client));
}

function file(name, text, mode = 0o755) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text, { mode });
  return path;
}

/** As Docker does: without -i the container's stdin is empty, and -t needs a terminal. */
const docker = (...args) => [
  file(
    'docker',
    `#!/bin/sh\n[ "$2" = -it ] && { echo 'the input device is not a TTY' >&2; exit 1; }\necho 'Notes on stdio' >&2`,
  ),
  ...args,
];

function behindLink() {
  const script = file('index.mjs', 'if (import.meta.filename === process.argv[1]) process.stdin.resume();');
  symlinkSync(script, `${script}.link`);
  return [process.execPath, `${script}.link`];
}

const TAKEN_PORT = `const a = net.createServer().listen(0, '127.0.0.1', () => net.createServer().listen(a.address().port, '127.0.0.1'))`;

describe.skipIf(process.platform === 'win32')('a start that fails says what to do', () => {
  test.each([
    ['docker without -i', () => docker('run', '--rm', 'acme/notes'), 'Add -i before the image'],
    ['docker with -t', () => docker('run', '-it', 'acme/notes'), 'Use -i without -t'],
    ['a taken port', () => node(TAKEN_PORT), 'A port that it opens is taken'],
    ['no #! line', () => ['sh', file('server.js', 'const fs = require("fs");\n')], 'has no #! line'],
    ['CRLF after #!', () => [file('server', '#!/usr/bin/env node\r\n')], 'Windows line endings'],
    ['a lost mode', () => ['sh', '-c', file('server', '#!/bin/sh\n', 0o644)], 'chmod +x'],
    [
      'a module read as CommonJS',
      () => [process.execPath, file('a.cjs', 'import "fs";')],
      '"type": "module"',
    ],
    ['a ~ in a path', () => [process.execPath, '~/notes/index.js'], '~ is not your home folder'],
    ['a main test behind a link', behindLink, 'import.meta.url'],
  ])('%s', async (_, command, fix) => {
    expect((await launch(command())).failure.hint).toContain(fix);
  });

  test('a Zod schema that the SDK cannot list', async () => {
    const code = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
      import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
      import { z } from 'zod';
      const server = new McpServer({ name: 'notes', version: '1' });
      server.registerTool('add', { inputSchema: { tags: z.array(undefined) } }, () => ({ content: [] }));
      await server.connect(new StdioServerTransport());`;
    const { failure } = await launch([process.execPath, '--input-type=module', '-e', code], ROOT);
    expect(failure.hint).toContain('Zod');
  });
});

test.each([
  [
    'speaks HTTP',
    node(
      `http.createServer().listen(0, '127.0.0.1', () => console.log('Listening on http://127.0.0.1')); process.stdin.resume().on('end', process.exit)`,
    ),
    'HTTP and not stdio',
  ],
  ['frames with headers', fixtureServer('troubled', 'headers'), 'Content-Length'],
])('a server that %s is starting, with a hint', async (_, command, hint) => {
  const client = connect({ kind: 'stdio', command, env: {} }, { origin: 'test' });
  try {
    await vi.waitFor(async () => expect((await reportOf(client)).starting.hint).toContain(hint), 30_000);
    expect((await reportOf(client)).failure).toBeNull();
  } finally {
    await client.close();
  }
});

test.each([
  ['announced', ['late'], 5, 2],
  ['unannounced', ['late', 'unannounced'], 5, 2],
  ['never promised', ['empty'], 0, 1],
])('tools that follow an empty list: %s', async (_, args, toolCount, listings) => {
  expect((await launch(fixtureServer('troubled', ...args))).declared).toMatchObject({ toolCount, listings });
});
