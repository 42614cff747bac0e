import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { startBridge } from '../../electron/client/http/bridge';
import { recordingPath } from '../../electron/files/paths';
import { withSession } from '../../electron/sessions/open-session';
import { failedCalls } from '../../shared/measure/call-failure';
import { serveHttp } from './http-server';

export const JSON_BODY = { 'content-type': 'application/json' };
export const STREAM = { 'content-type': 'text/event-stream' };
export const INITIALIZE =
  '{"jsonrpc":"2.0", "id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"a-host","version":"1"}}}';
export const INITIALIZED = '{"jsonrpc":"2.0","method":"notifications/initialized"}';
const NO_SESSION = '{"jsonrpc":"2.0","id":null,"error":{"code":-32001,"message":"No such session"}}';

/** `id` is JSON text. */
export const call = (id, name = 'work', args = {}) =>
  `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":${JSON.stringify({ name, arguments: args })}}`;
export const result = (id) => `{"jsonrpc":"2.0","id":${id},"result":{"content":[]}}`;

export async function serving(starting) {
  const server = await starting;
  onTestFinished(server.close);
  return server;
}

/** A legacy server whose `sessions` a test may clear. `onRequest` gets what is not the handshake. */
export async function serveSessions(onRequest, onGet = (response) => response.writeHead(405).end()) {
  const [seen, sessions] = [[], new Set()];
  let opened = 0;
  const server = await serving(
    serveHttp(async (request, response) => {
      const body = await buffer(request);
      const message = JSON.parse(String(body) || '{}');
      const session = request.headers['mcp-session-id'];
      seen.push({ what: message.method ?? request.method, body, session, headers: request.headers });
      if (message.method === 'initialize') {
        sessions.add(`s-${++opened}`);
        const reply = { jsonrpc: '2.0', id: message.id, result: { protocolVersion: '2025-06-18' } };
        return response
          .writeHead(200, { ...JSON_BODY, 'mcp-session-id': `s-${opened}` })
          .end(JSON.stringify(reply));
      }
      if (!sessions.has(session)) return response.writeHead(session ? 404 : 400, JSON_BODY).end(NO_SESSION);
      if (request.method === 'GET') return onGet(response);
      if (request.method === 'DELETE' || message.method?.startsWith('notifications/'))
        return response.writeHead(200, JSON_BODY).end('null');
      onRequest(message, response);
    }),
  );
  return { ...server, seen, sessions };
}

/** A bridge in this process, with the test as its host. Nothing reads its output before the first `next`. */
export function hostOf(url) {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const bridge = startBridge({ kind: 'http', url, headers: {} }, { origin: 'run' }, { input, output });
  onTestFinished(() => {
    bridge.stop();
    return bridge.ended.then(() => bridge.seal());
  });
  let lines;
  const read = () => (lines ??= createInterface({ input: output })[Symbol.asyncIterator]());
  const next = async () => (await read().next()).value;
  const send = (...messages) =>
    messages.forEach((line) => input.write(Buffer.concat([Buffer.from(line), Buffer.from('\n')])));
  const ask = (line) => (send(line), next());
  return {
    output,
    send,
    next,
    ask,
    open: () => (send(INITIALIZE, INITIALIZED), next()),
    /** Sends EOF. `unread` are the lines that no `next` took. */
    async leave() {
      const rest = read();
      input.end();
      await Promise.all([once(input, 'end'), bridge.ended]);
      await bridge.seal();
      output.end();
      const unread = [];
      for await (const line of rest) unread.push(line);
      return withSession(recordingPath(bridge.sessionId), (session) => ({
        unread,
        report: session.report(),
        failures: failedCalls(session, 10),
        outcomes: session.calls().map(({ outcome }) => outcome),
      }));
    },
  };
}
