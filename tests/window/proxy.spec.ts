import { gzipSync } from 'node:zlib';
import { serveHttp } from '../support/http-server';
import { expect, launchApp, test } from './app';
import { figure, frameRows } from './steps';

const call = (name) => {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientInfo': { name },
  };
  return JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'list_crates', _meta },
  });
};

test('a proxy gives each host a session, whose frames and log show the HTTP', async () => {
  const { page } = await launchApp();
  const reply = gzipSync(
    JSON.stringify({
      jsonrpc: '2.0',
      id: 1,
      result: { content: [{ type: 'text', text: 'crate '.repeat(900) }] },
    }),
  );
  const server = await serveHttp(({ headers }, response) =>
    headers.authorization
      ? response.writeHead(200, { 'content-type': 'application/json', 'content-encoding': 'gzip' }).end(reply)
      : response.writeHead(401, { 'www-authenticate': 'Bearer scope="tools"' }).end(),
  );
  const start = async () => {
    await page.getByRole('textbox', { name: 'Command' }).fill(server.url);
    await page.getByRole('button', { name: 'Proxy for a host' }).click();
    await page.getByRole('button', { name: 'Start the proxy' }).click();
    return figure(page, 'Proxy').locator('code').textContent();
  };
  try {
    await start();
    await page.getByRole('button', { name: 'Stop the proxy' }).click();
    await expect.poll(() => page.evaluate(() => window.weighbridge.getSessionList({}))).toBe('[]');

    const url = await start();
    await (await fetch(url)).text();
    for (const name of ['claude-code', 'codex-mcp-client'])
      await (
        await fetch(url, { method: 'POST', body: call(name), headers: { authorization: 'Bearer canary-1' } })
      ).text();
    await expect(figure(page, 'Proxy')).toContainText('2 sessions');
    await frameRows(page).filter({ hasText: 'result list_crates' }).click();
    await page.getByRole('tab', { name: 'HTTP' }).click();
    const exchange = page.getByRole('group', { name: 'HTTP exchange' });
    await expect(exchange).toContainText('POST /mcp → 200');
    await expect(exchange).toContainText(`${reply.length} B as gzip`);
    await expect(exchange).not.toContainText('canary');
    await page.getByRole('tab', { name: 'Log' }).click();
    await expect(page.getByRole('log')).toContainText('GET /mcp → 401');
  } finally {
    await server.close();
  }
});
