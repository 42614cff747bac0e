// Lists 25 tools, and answers each call with about as many bytes as it asks for. Blocking reads keep it cheap.
import { readSync, writeSync } from 'node:fs';

const ROW = 'lib/orders/invoice.ts:88  total += line.quantity * line.price;\n';
const tools = Array.from({ length: 25 }, (_, index) => ({
  name: `tool_${index}`,
  description: `Reads one page of ledger ${index}.`,
  inputSchema: { type: 'object', properties: { page: { type: 'integer' }, bytes: { type: 'integer' } } },
}));

function resultOf({ method, params }) {
  if (method === 'initialize')
    return {
      ...params,
      clientInfo: undefined,
      capabilities: { tools: {} },
      serverInfo: { name: 'ledger', version: '1' },
    };
  if (method === 'tools/list') return { tools };
  const { page, bytes, fail } = params.arguments;
  const text = `page-${page}-of-the-ledger\n${ROW.repeat(bytes / ROW.length)}`;
  return { content: [{ type: 'text', text }], isError: fail };
}

const input = Buffer.alloc(1 << 16);
let unfinished = '';
for (let size; (size = readSync(0, input)) > 0;) {
  const lines = (unfinished + input.toString('latin1', 0, size)).split('\n');
  unfinished = lines.pop();
  const replies = lines
    .map((line) => JSON.parse(line))
    .map((request) => `${JSON.stringify({ jsonrpc: '2.0', id: request.id, result: resultOf(request) })}\n`);
  const output = Buffer.from(replies.join(''));
  for (let at = 0; at < output.length;) at += writeSync(1, output, at);
}
