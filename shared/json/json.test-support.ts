import fc from 'fast-check';

/** The keys and values that the protocol's readers look for, so that random JSON reaches their branches. */
const KEYS =
  `jsonrpc id method params result error code name arguments content structuredContent isError type text
  data resource contents messages role tools description inputSchema task taskId status resultType requestState
  cursor nextCursor requestId _meta serverInfo clientInfo protocolVersion level __proto__`.split(/\s+/);
const WORDS = `tools/call tools/list initialize tasks/get tasks/result notifications/cancelled resources/list
  notifications/tasks/status input_required task completed text image resource read_file`.split(/\s+/);

const { value, object } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3, depthSize: 'medium' },
    fc.constantFrom(null, true, false, 0, 1, 2, -1, 1.5, 1e308, ''),
    fc.constantFrom(...WORDS),
    fc.string({ unit: 'binary', maxLength: 6 }),
    fc.array(tie('value'), { maxLength: 3 }),
    { arbitrary: tie('object'), weight: 3 },
  ),
  object: fc.dictionary(fc.constantFrom(...KEYS), tie('value'), { maxKeys: 6 }),
}));

export const protocolValue = value;

const id = fc.constantFrom(0, 1, 2, '1');

/** JSON-RPC on the outside, and anything within. */
export const oddMessage = fc.oneof(
  fc.record({ id, method: fc.constantFrom(...WORDS), params: object }, { requiredKeys: ['method'] }),
  fc.record({ id, result: fc.oneof(object, value) }),
  fc.record({ id, error: object }),
);

/** Up to four edits, each of which replaces a stretch with other bytes or with a copy of another stretch. */
export const damage = fc.array(
  fc.record({
    at: fc.noBias(fc.nat()),
    remove: fc.oneof(fc.nat(2), fc.nat(400)),
    insert: fc.oneof(
      fc.uint8Array({ maxLength: 8 }),
      fc.constantFrom(...'\n\r{}[]",:\\-9e', 'null', '\ufeff').map((text) => Buffer.from(text)),
      fc.record({ from: fc.noBias(fc.nat()), length: fc.nat(600) }),
    ),
  }),
  { maxLength: 4 },
);

export function damaged(bytes, edits) {
  return edits.reduce((now, { at, remove, insert }) => {
    const [start, from] = [at, insert.from].map((place) => place % (now.length + 1));
    const added = insert instanceof Uint8Array ? insert : now.subarray(from, from + insert.length);
    return Buffer.concat([now.subarray(0, start), added, now.subarray(start + remove)]);
  }, Buffer.from(bytes));
}

/** `bytes` in pieces of the given sizes, taken in turn. */
export function chunksOf(bytes, sizes) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunks.at(-1).length) {
    chunks.push(bytes.subarray(at, at + sizes[chunks.length % sizes.length]));
  }
  return chunks;
}
