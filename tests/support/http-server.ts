import { createServer } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { execa } from 'execa';
import { z } from 'zod';
import { fixture, officialServer } from './paths';

/** Serves a request listener on loopback. The caller calls `close`. */
export async function serveHttp(listener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as { port: number };
  const close = () =>
    new Promise<void>((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  return { port, url: `http://127.0.0.1:${port}/mcp`, close };
}

/** The official SDK's server, in both eras, with the tool `repeat`. With a `token`, others get a 401. */
export function serveMcp({ token = '' } = {}) {
  const handle = toNodeHandler(
    createMcpHandler(() => {
      const server = new McpServer({ name: 'sdk-http', version: '1.0.0' });
      server.registerTool(
        'repeat',
        { description: 'Repeats a text.', inputSchema: z.object({ text: z.string(), times: z.number() }) },
        ({ text, times }) => ({ content: [{ type: 'text', text: text.repeat(times) }] }),
      );
      return server;
    }),
  );
  return serveHttp((request, response) => {
    if (!token || request.headers.authorization === `Bearer ${token}`) return void handle(request, response);
    response.writeHead(401, { 'www-authenticate': 'Bearer scope="tools"' }).end('Unauthorized');
  });
}

/** server-everything on a free loopback port. `transport` is `streamableHttp` or `sse`. */
export async function serveEverything(transport, home) {
  const [node, ...args] = officialServer('everything', transport);
  const child = execa(node, ['--import', fixture('servers/loopback-only.mjs'), ...args], {
    env: { PORT: '0', HOME: home, PATH: process.env.PATH },
    extendEnv: false,
    ipc: true,
    reject: false,
  });
  const port = Number(await child.getOneMessage());
  const close = async () => {
    child.kill('SIGKILL');
    await child;
  };
  return { port, url: `http://127.0.0.1:${port}/${transport === 'sse' ? 'sse' : 'mcp'}`, close };
}
