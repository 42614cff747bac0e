// A server with a small reply and two of 50 MB: one text, and one of 200,000 objects.
import { createInterface } from 'node:readline';

const LARGE_BYTES = 50_000_000;
const OBJECTS = 200_000;
const LINE = 'lib/orders/invoice.ts:88  total += line.quantity * line.price;\n';

const asText = (text) => ({ content: [{ type: 'text', text }] });
const order = (_, index) => ({
  id: 100_000 + index,
  paid: true,
  lines: [1, 2, 3],
  note: 'Leave it by the door. '.repeat(9),
});

const TOOLS = {
  small: () => asText(LINE),
  text: () => asText(LINE.repeat(LARGE_BYTES / (LINE.length + 1))),
  objects: () => ({ content: [], structuredContent: { orders: Array.from({ length: OBJECTS }, order) } }),
};
const tools = Object.keys(TOOLS).map((name) => ({ name, inputSchema: { type: 'object' } }));

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = method === 'tools/list' ? { tools } : TOOLS[params.name]();
  // One write for all the replies to a burst.
  process.stdout.cork();
  process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, result })}\n`);
  process.nextTick(() => process.stdout.uncork());
});
