/* global window, document */
import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { CLI } from '../support/paths';
import { expect, launchApp, test } from './app';
import { callTool, figure, frameRows, launchCommand, openTab, sessionItems } from './steps';

/** Its tool answers with its process id. Asked to hang, it stops in the middle of that reply. */
const SERVER = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
    'tools/list': { tools: [{ name: 'get_pid', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: 'pid ' + process.pid }] },
  }[method];
  const reply = JSON.stringify({ jsonrpc: '2.0', id, result, error: result ? undefined : { code: -32601, message: 'No' } });
  if (params?.arguments?.hang) process.stdout.write(reply.slice(0, 20), () => console.error('hanging'));
  else if (id !== undefined) console.log(reply);
}); setInterval(() => {}, 1000);`.replaceAll('\n', ' ');

const verify = (path) => execa(process.execPath, [CLI, 'verify', path], { reject: false });
const isRunning = async (pid) =>
  /^\s*[^Z\s]/.test((await execa('ps', ['-o', 'stat=', '-p', pid], { reject: false })).stdout);

async function afterOneCall() {
  const launched = await launchApp();
  const { page, home } = launched;
  await launchCommand(page, [process.execPath, '-e', SERVER]);
  await callTool(page, 'get_pid', {});
  await expect(figure(page, 'Delivered')).toContainText('1 result');
  const [{ id, session }] = await page.evaluate(() => window.weighbridge.listConnections({}));
  const path = join(home, 'sessions', `${session}.wbrec`);
  const pids = () => readFileSync(path, 'utf8').match(/(?<="pid )\d+/g);
  return { ...launched, connection: id, path, pids };
}

test('an app killed in mid-frame leaves no server, and a recording that opens as cut short', async () => {
  const { app, page, home, path, pids } = await afterOneCall();
  await callTool(page, 'get_pid', { hang: true });
  await expect.poll(() => readFileSync(path, 'utf8')).toMatch(/^hanging$/m);
  const closed = app.waitForEvent('close');
  process.kill(await app.evaluate(() => process.pid), 'SIGKILL');
  await closed;
  await expect.poll(() => isRunning(pids()[0])).toBe(false);

  const earlier = new Date(Date.now() - 60_000);
  utimesSync(path, earlier, earlier);
  expect(await verify(path)).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/^cut short/) });
  const next = (await launchApp({ home })).page;
  await sessionItems(next).first().click();
  await expect(next.getByText('The recording is cut short')).toBeVisible();
  await expect(figure(next, 'Delivered')).toContainText('1 result');
});

test('a crashed page comes back, and the same server answers into the same recording', async () => {
  const { app, connection, path, pids, close } = await afterOneCall();
  const inPage = (source) =>
    app.evaluate(
      ({ BrowserWindow }, source) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(source),
      source,
    );
  await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    return new Promise((done) => webContents.once('did-finish-load', () => done()));
  });
  const call = JSON.stringify({ connection, tool: 'get_pid', argumentsJson: '{}' });
  await inPage(`window.weighbridge.callTool(${call})`);
  const countSessions = () => document.querySelectorAll('[aria-label=Sessions] [role=option]').length;
  await expect.poll(() => inPage(`(${countSessions})()`)).toBe(1);
  await close();
  expect(pids()).toEqual([pids()[0], pids()[0]]);
  expect((await verify(path)).exitCode).toBe(0);
});

test('a recording deleted while it is shown stays readable, says so, and spares its server', async () => {
  const { page, connection, path, pids } = await afterOneCall();
  const [pid] = pids();
  rmSync(path);
  await expect(page.getByText('was deleted').first()).toBeVisible();
  await openTab(page, 'Frames');
  await frameRows(page).last().click();
  await expect(page.getByText(`pid ${pid}`).first()).toBeVisible();
  await page.evaluate(
    (connection) => window.weighbridge.callTool({ connection, tool: 'get_pid', argumentsJson: '{}' }),
    connection,
  );
  expect(await isRunning(pid)).toBe(true);
});
