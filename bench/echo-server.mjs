// Answers each call with as many bytes as it asks for. Blocking reads keep its own cost low and steady.
import { readSync, writeSync } from 'node:fs';

const ROW = 'lib/orders/invoice.ts:88  total += line.quantity * line.price;\\n';
// With --grown, every tenth reply is three times as large.
const growth = process.argv.includes('--grown') ? 3 : 1;
const tails = new Map();

function tailOf(bytes) {
  if (!tails.has(bytes)) {
    const text = ROW.repeat(Math.ceil(bytes / ROW.length));
    tails.set(bytes, Buffer.from(`,"result":{"content":[{"type":"text","text":"${text}"}]}}\n`));
  }
  return tails.get(bytes);
}

const input = Buffer.alloc(1 << 16);
let unfinished = '';
for (let size; (size = readSync(0, input)) > 0;) {
  const requests = (unfinished + input.toString('latin1', 0, size)).split('\n');
  unfinished = requests.pop();
  for (const request of requests) {
    const { id, params } = JSON.parse(request);
    const bytes = params.arguments.bytes * (id % 10 === 0 ? growth : 1);
    const reply = Buffer.concat([Buffer.from(`{"jsonrpc":"2.0","id":${id}`), tailOf(bytes)]);
    for (let at = 0; at < reply.length;) at += writeSync(1, reply, at);
  }
}
