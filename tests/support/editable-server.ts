import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Writes a small server into `folder`, or edits the one that is there. `save_note` appends to notes.txt. */
export function writeServer(
  folder,
  { description = 'Reads a page.', extraTool, scale = 1, annotations, broken } = {},
) {
  const inputSchema = { type: 'object' };
  const tools = [
    { name: 'read_page', description, inputSchema, annotations },
    {
      name: 'get_setting',
      description: 'Gives the PAGES_MODE variable and the working folder.',
      inputSchema,
    },
    { name: 'save_note', description: 'Keeps a note.', inputSchema },
    ...(extraTool ? [{ name: extraTool, description: 'Lists the pages.', inputSchema }] : []),
  ];
  const path = join(folder, 'server.mjs');
  writeFileSync(
    path,
    `import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
${broken ? "throw new Error('a slip of the keyboard');" : ''}
const answers = {
  read_page: ({ page = 1 }) => 'x'.repeat(1000 * page * (page === 1 ? ${scale} : 1)),
  get_setting: () => process.env.PAGES_MODE + ' in ' + process.cwd(),
  save_note: ({ text }) => (appendFileSync(new URL('notes.txt', import.meta.url), text + '\\n'), 'kept'),
};
const methods = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'pages', version: '1' } }),
  'tools/list': () => ({ tools: ${JSON.stringify(tools)} }),
  'tools/call': ({ name, arguments: given }) => ({ content: [{ type: 'text', text: answers[name](given) }] }),
};
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const reply = methods[method] ? { result: methods[method](params) } : { error: { code: -32601, message: 'No such method' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
}
`,
  );
  return [process.execPath, path];
}
