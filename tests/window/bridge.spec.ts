/* global window, document, Notification, innerWidth */
import { chmodSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { ensureElectron } from '../../scripts/electron-runtime.mjs';
import { CLI, officialServer } from '../support/paths';
import { answerOpenDialog, answerSaveDialog, clickMenu, expect, launchApp, scratchFolder, test } from './app';

const ask = (page, name, input = {}) =>
  page.evaluate(([name, input]) => window.weighbridge[name](input), [name, input]);

const stdio = (command, env = {}) => ({ kind: 'stdio', command, env });
const phases = async (page) => (await ask(page, 'listConnections')).map(({ phase }) => phase);

async function launchReady(page, spec, rest = {}) {
  const view = await ask(page, 'launchServer', { spec, save: false, ...rest });
  await expect.poll(async () => (await phases(page)).at(-1)).toBe('ready');
  return view;
}

const cli = (home, args, options = {}) =>
  execa(process.execPath, [CLI, ...args], { ...options, env: { WEIGHBRIDGE_HOME: home, ...options.env } });

/** Under a scratch HOME the command line would fetch Electron again. */
const terminalEnv = async (HOME) => ({ HOME, ELECTRON_OVERRIDE_DIST_PATH: dirname(await ensureElectron()) });

/** Keeps the payloads of an event. The result reads them. */
async function listen(page, name) {
  const heard = await page.evaluateHandle((name) => {
    const payloads = [];
    window.weighbridge.on(name, (payload) => payloads.push(payload));
    return window.weighbridge.windowReady({}).then(() => payloads);
  }, name);
  return () => heard.jsonValue();
}

test('the page has no Node, runs nothing inline and goes nowhere', async ({ launched, problems }) => {
  const { app, page } = launched;
  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });

  const seen = await page.evaluate(async () => {
    const script = Object.assign(document.createElement('script'), { text: 'window.ran = true' });
    document.head.append(script);
    return {
      node: [typeof require, typeof process, typeof window.weighbridge.invoke],
      ran: 'ran' in window,
      fetched: await fetch('data:,x').then(Boolean, () => false),
      popup: window.open('about:blank'),
      permission: await Notification.requestPermission(),
    };
  });
  expect(seen).toEqual({
    node: ['undefined', 'undefined', 'undefined'],
    ran: false,
    fetched: false,
    popup: null,
    permission: 'denied',
  });
  expect(problems.splice(0).join('\n')).toMatch(/script-src[^]*default-src/);

  const refused = await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    void webContents.executeJavaScript('location.href = "elsewhere.html"');
    return new Promise((done) => webContents.once('will-navigate', (event) => done(event.defaultPrevented)));
  });
  expect(refused).toBe(true);
});

test('wrong input is refused in plain words, and the menu reaches the page', async ({ launched }) => {
  const { app, page } = launched;
  const messages = await page.evaluate(() =>
    Promise.all(
      [
        window.weighbridge.launchServer({ spec: { kind: 'stdio', command: [], env: {} }, save: false }),
        window.weighbridge.stopServer({ connection: 'none' }),
      ].map((call) => call.catch((error) => error.message)),
    ),
  );
  expect(messages[0]).toMatch(/^launchServer was refused: spec\.command/);
  expect(messages[1]).toBe('That server is not running. Launch it again.');

  const commands = await listen(page, 'menuCommand');
  await clickMenu(app, 'tab-log');
  await expect.poll(commands).toEqual(['tab-log']);
});

test('two servers run at once, outlive a crashed page, and end sealed with the app', async () => {
  const { app, page, home, userHome, close } = await launchApp();
  const files = await launchReady(page, stdio(officialServer('filesystem', '~')));
  const demo = await launchReady(page, { kind: 'demo', version: 1 });
  await Promise.all([
    ask(page, 'callTool', { connection: files.id, tool: 'list_allowed_directories', argumentsJson: '{}' }),
    ask(page, 'runProbe', { connection: demo.id }),
  ]);
  await expect
    .poll(() => ask(page, 'getReport', { session: files.session }))
    .toMatchObject({ declared: { bytes: 13018 }, delivered: { n: 1 } });

  const baseline = join(userHome, 'baseline.json');
  await answerSaveDialog(app, null);
  expect(await ask(page, 'exportBaseline', { session: files.session })).toBeNull();
  await answerSaveDialog(app, baseline);
  expect(await ask(page, 'exportBaseline', { session: files.session })).toBe(baseline);
  expect(readFileSync(baseline, 'utf8')).toContain('13018');
  await answerOpenDialog(app, baseline);
  expect(await ask(page, 'chooseFile')).toMatchObject({ name: 'baseline.json', kind: 'baseline' });

  const afterCrash = await app.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const reloaded = new Promise((done) => webContents.once('did-finish-load', done));
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    await reloaded;
    return webContents.executeJavaScript('window.weighbridge.listConnections({})');
  });
  expect(afterCrash.map(({ phase }) => phase)).toEqual(['ready', 'ready']);

  const isRunning = async () =>
    (await execa('ps', ['-Aww', '-o', 'args'])).stdout.includes(`index.js ${userHome}`);
  expect(await isRunning()).toBe(true);
  await close();
  expect(await isRunning()).toBe(false);
  for (const { session } of [files, demo]) expect((await cli(home, ['verify', session])).exitCode).toBe(0);
});

test('a saved server and the window size come back, and no secret reaches the disk', async () => {
  const env = { DBUS_SESSION_BUS_ADDRESS: 'disabled:' };
  const first = await launchApp({ env, args: ['--password-store=basic'] });
  const command = officialServer('memory', '--header', 'Authorization: Bearer canary-2222');
  await launchReady(first.page, stdio(command, { DEMO_KEY: 'canary-1111' }), { label: 'notes', save: true });
  expect((await ask(first.page, 'getSavedServer', { name: 'notes' })).env.DEMO_KEY).toBe('canary-1111');
  await first.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1100, 700));
  await expect.poll(() => first.page.evaluate(() => innerWidth)).toBe(1100);
  await first.close();

  const files = readdirSync(first.home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  expect(files).toContain(join(first.home, 'servers.json'));
  expect(files.filter((file) => readFileSync(file).includes('canary-'))).toEqual([]);

  const { page } = await launchApp({ home: first.home, env, args: ['--password-store=basic'] });
  const { hasKeyring } = await ask(page, 'getAppInfo');
  expect(await ask(page, 'listSavedServers')).toMatchObject([{ name: 'notes', secretsMissing: !hasKeyring }]);
  await expect.poll(() => page.evaluate(() => innerWidth)).toBe(1100);
});

test("a server on the login shell's PATH is found", async () => {
  const userHome = scratchFolder();
  const folder = join(userHome, 'tools');
  mkdirSync(folder);
  writeFileSync(join(folder, 'my-server'), `#!/bin/sh\nexec '${officialServer('memory').join("' '")}'\n`);
  chmodSync(join(folder, 'my-server'), 0o755);
  for (const profile of ['.profile', '.zprofile']) {
    writeFileSync(join(userHome, profile), `echo Welcome\nexport PATH="${folder}:$PATH"\n`);
  }
  const { page } = await launchApp({ env: { HOME: userHome, PATH: '/usr/bin:/bin' } });
  expect((await launchReady(page, stdio(['my-server']))).label).toBe('my-server');
});

test("a second start hands over its server, with its terminal's folder and variables", async () => {
  const { page, home, userHome } = await launchApp();
  const shown = await listen(page, 'showSession');
  const env = { ...(await terminalEnv(userHome)), FROM_SHELL: 'inherited ☕' };
  await cli(home, ['--env', 'GIVEN=given', '--', ...officialServer('everything')], { cwd: userHome, env });
  await expect.poll(() => phases(page)).toEqual(['ready']);
  const [{ id, session, spec }] = await ask(page, 'listConnections');
  expect(await shown()).toEqual([{ session }]);
  expect(spec).toMatchObject({ env: { GIVEN: 'given' }, cwd: expect.stringContaining(userHome) });

  await ask(page, 'callTool', { connection: id, tool: 'get-env', argumentsJson: '{}' });
  await ask(page, 'stopServer', { connection: id });
  const recording = readFileSync(join(home, 'sessions', `${session}.wbrec`), 'utf8');
  expect(recording).toContain('inherited ☕');
  expect(recording).not.toContain('WEIGHBRIDGE_START');
});

test('the command line opens the app on a server, and Ctrl+C seals the recording', async () => {
  const userHome = scratchFolder();
  const home = join(userHome, '.weighbridge');
  const opened = cli(home, ['--demo'], { env: await terminalEnv(userHome), detached: true, reject: false });
  try {
    await expect.poll(async () => (await cli(home, ['sessions', '--json'])).stdout).toContain('"live"');
  } finally {
    process.kill(-opened.pid, 'SIGINT');
  }
  await opened;
  await expect.poll(async () => (await cli(home, ['verify', 'last'], { reject: false })).exitCode).toBe(0);
});
