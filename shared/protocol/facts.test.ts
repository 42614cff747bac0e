import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { utf8 } from '../json/outline';
import { readFrameFacts } from './facts';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const read = (text) => readFrameFacts(utf8(text), sha256);

test.each([
  [
    '{"id":9007199254740993,"method":"tools/call","params":{"name":"a","arguments":{"b": 1.0,"a":2}}}',
    {
      kind: 'request',
      id: '9007199254740993',
      method: 'tools/call',
      tool: 'a',
      args: 16,
      hash: sha256('{"a":2,"b":1.0}'),
    },
  ],
  [
    '\ufeff{"id":"\\u0031","error":null,"result":{"content":[],"isError":true}}\r\n',
    { kind: 'result', id: '"1"', outcome: 'tool-error', payload: 2 },
  ],
  ['{"jsonrpc":"2.0","id":null,"error":{"code":-32700}}', { kind: 'error', code: -32700 }],
  [
    '{"id":1,"result":{"nextCursor":""}}',
    { kind: 'result', id: '1', outcome: 'ok', cursor: sha256('').slice(0, 16) },
  ],
  [
    '{"id":1,"result":{"resultType":"input_required","requestState":"s"}}',
    { kind: 'result', id: '1', outcome: 'input-required', state: sha256('s').slice(0, 16) },
  ],
  [
    '{"id":1,"result":{"task":{"taskId":"t","status":"working"}}}',
    { kind: 'result', id: '1', outcome: 'task', task: 't', task_status: 'working' },
  ],
  [
    '{"method":"notifications/tasks","params":{"taskId":"t","status":"completed","result":{"content":[1]}}}',
    {
      kind: 'notification',
      method: 'notifications/tasks',
      outcome: 'ok',
      payload: 3,
      task: 't',
      task_status: 'completed',
    },
  ],
  [
    '{"id":1,"result":{"_meta":{"io.modelcontextprotocol/serverInfo":{"name":"s"}}}}',
    { kind: 'result', id: '1', outcome: 'ok', peer: { name: 's' } },
  ],
  [
    '[7, {"method":"notifications/cancelled","params":{"requestId":4}}]',
    { kind: 'notification', method: 'notifications/cancelled', cancels: '4', span: [4, 61] },
  ],
])('reads %s', (text, facts) => expect(read(text)).toEqual({ messages: [facts] }));

test.each([
  ['\r\n', 'blank'],
  ['[env] loaded', 'text'],
  ['{"id":', 'broken-json'],
  ['{"level":30,"method":"GET"}', 'not-json-rpc'],
])('%j is %s', (text, stray) => expect(read(text)).toEqual({ messages: [], stray }));
