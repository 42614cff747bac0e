// Tests the app as `npm run package` left it, with the fuses of a release.
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { chromium } from '@playwright/test';
import { execa } from 'execa';
import { PACKAGED } from '../../scripts/packaging/layout.mjs';
import { officialServer } from '../support/paths';
import { expect, scratchFolder, test } from '../window/app';
import { probeDemo, sessionItems } from '../window/steps';

const AS_ROOT = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
const DESKTOP_VARIABLES = /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|XDG_RUNTIME_DIR|SystemRoot|ComSpec|TEMP)$/i;

/** A user whose PATH is one empty folder. */
function userWithoutNode() {
  const userHome = scratchFolder();
  const bin = join(userHome, 'my bin');
  mkdirSync(bin);
  const desktop = Object.entries(process.env).filter(([name]) => DESKTOP_VARIABLES.test(name));
  const home = join(userHome, '.weighbridge');
  const env = { ...Object.fromEntries(desktop), HOME: userHome, WEIGHBRIDGE_HOME: home, PATH: bin };
  const options = { env, extendEnv: false, cwd: userHome };
  return { userHome, bin, env, options, cli: (...args) => execa(PACKAGED.commandLine, args, options) };
}

/** Playwright's Electron launcher needs Node's inspector, which a fuse turns off. Chromium's own serves. */
async function withWindow({ options }, use) {
  const app = execa(PACKAGED.program, [...AS_ROOT, '--remote-debugging-port=0'], {
    ...options,
    reject: false,
  });
  try {
    let log = '';
    app.stderr.on('data', (chunk) => (log += chunk));
    await expect.poll(() => log).toMatch(/ws:\S+\s/);
    const [context] = (await chromium.connectOverCDP(/ws:\S+/.exec(log)[0])).contexts();
    await use(context.pages()[0] ?? (await context.waitForEvent('page')));
  } finally {
    app.kill();
    await app;
  }
}

async function recordingFromElsewhere(label) {
  const { cli, userHome } = userWithoutNode();
  const file = join(userHome, `${label} é.wbrec`);
  await cli('probe', '--demo', '--label', label);
  await cli('export', 'last', '--out', file);
  return file;
}

test('the window probes the demo, and takes recordings from later starts', async () => {
  const user = userWithoutNode();
  await withWindow(user, async (page) => {
    await probeDemo(page);
    const selected = sessionItems(page).and(page.getByRole('option', { selected: true }));

    const clicked = pathToFileURL(await recordingFromElsewhere('clicked')).href;
    await execa(PACKAGED.program, [...AS_ROOT, clicked], user.options);
    await expect(selected).toContainText('clicked');

    await user.cli(pathToFileURL(await recordingFromElsewhere('typed')).href);
    await expect(selected).toContainText('typed');
  });
});

test('the command line relays and records a call with no node on the PATH', async () => {
  const { cli, env, bin } = userWithoutNode();
  let command = PACKAGED.commandLine;
  if (process.platform !== 'win32') {
    symlinkSync(command, join(bin, 'first link'));
    symlinkSync('first link', join(bin, 'weighbridge'));
    command = 'weighbridge';
  }
  const given = { 'api-key': 'kept', NODE_OPTIONS: '--no-deprecation' };
  const args = ['run', '--', ...officialServer('everything')];
  const client = new Client({ name: 'host', version: '1' });
  await client.connect(
    new StdioClientTransport({ command, args, env: { ...env, ...given }, stderr: 'ignore' }),
  );
  const result = await client.callTool({ name: 'get-env', arguments: {} }).finally(() => client.close());

  const seen = JSON.parse(result.content[0].text);
  expect(seen).toMatchObject({ ...given, PATH: bin });
  expect(seen).not.toHaveProperty('ELECTRON_RUN_AS_NODE');
  await cli('verify', 'last');
  expect((await cli('show', 'last')).stdout).toContain('get-env');
});

test('the app holds its data files, and neither sources nor node_modules', async () => {
  const { options } = userWithoutNode();
  const list = (folder) => `fs.readdirSync(${JSON.stringify(join(PACKAGED.archive, folder))})`;
  const { stdout } = await execa(
    PACKAGED.program,
    ['-p', `JSON.stringify([${list('.')}, ${list('resources')}])`],
    {
      ...options,
      env: { ...options.env, ELECTRON_RUN_AS_NODE: '1' },
    },
  );
  const [top, resources] = JSON.parse(stdout);
  expect(top.sort()).toEqual(['dist', 'package.json', 'resources']);
  expect(resources).toEqual(
    expect.arrayContaining(['census-catalogue.json', 'published-census.json', 'icons']),
  );
  expect(resources).not.toContain('demo-server');
});
