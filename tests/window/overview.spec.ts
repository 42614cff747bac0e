import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeServer } from '../support/editable-server';
import {
  configureSixServers,
  entryOf,
  playHost,
  playTwoServers,
  writeClaudeCodeConfig,
} from '../support/six-servers';
import { isRunning, script } from '../support/wrapper';
import { expect, launchApp, scratchFolder, test } from './app';
import { figure, sessionItems } from './steps';

async function openOverview(userHome) {
  const home = join(userHome, '.weighbridge');
  const launched = await launchApp({ home, env: { HOME: userHome } });
  await launched.page.getByRole('navigation').getByRole('button', { name: 'Overview' }).click();
  return launched;
}

const envOf = (userHome) => ({ HOME: userHome, WEIGHBRIDGE_HOME: join(userHome, '.weighbridge') });
const rowOf = (page, name) => figure(page, 'Claude Code').getByRole('row').filter({ hasText: name });

async function weighAll(page) {
  await page.getByRole('button', { name: 'Weigh all' }).click();
  await page.getByRole('button', { name: /^Start \d+ server/ }).click();
}

test('a host with six servers, one on HTTP and one answering 401, gives six rows', async () => {
  const userHome = scratchFolder();
  const { close } = await configureSixServers(userHome);
  try {
    const { page } = await openOverview(userHome);
    await weighAll(page);
    await expect(figure(page, 'Claude Code').getByRole('rowheader')).toHaveText(
      [
        /filesystem.*14 tools/,
        /memory.*9 tools/,
        /pages.*3 tools/,
        /remote.*1 tool/,
        /crashing.*code 3/,
        /locked.*wants you to sign in/,
      ],
      { timeout: 40_000 },
    );
    await expect(page.getByRole('switch', { name: 'Watch remote' })).toBeVisible();
  } finally {
    await close();
  }
});

test('names the server that is heavier at the model, for all hosts or one', async () => {
  const userHome = scratchFolder();
  const command = await playTwoServers(userHome, envOf(userHome));
  await playHost(envOf(userHome), { client: 'mine', label: 'other', command, calls: [['read_page', {}]] });
  const { page } = await openOverview(userHome);
  await expect(
    page.getByRole('heading', { name: /^steady in Claude Code looks the heaviest of 3/ }),
  ).toBeVisible();
  await expect(figure(page, 'Claude Code').getByRole('rowheader')).toHaveText([/steady/, /bulky/]);
  await expect(rowOf(page, 'bulky')).toContainText(/\d tok.*deferred.*400 kB/);
  await page.getByRole('combobox', { name: 'Host' }).selectOption('Claude Code');
  await expect(
    page.getByRole('heading', { name: /^steady in Claude Code is the heaviest of 2/ }),
  ).toBeVisible();
  await page.getByRole('combobox', { name: 'Host' }).selectOption('mine');
  await expect(page.getByRole('heading', { name: /^other in mine.*unknown at the model/ })).toBeVisible();
  await expect(figure(page, 'Claude Code')).toHaveCount(0);
});

test("a host's traffic arrives, and changed definitions lead to Compare", async () => {
  const userHome = scratchFolder();
  const command = writeServer(userHome);
  writeClaudeCodeConfig(userHome, { pages: entryOf(command) });
  const { page } = await openOverview(userHome);
  await expect(rowOf(page, 'pages')).toContainText('Not weighed yet');
  await playHost(envOf(userHome), { label: 'pages', command, calls: [['read_page', { page: 300 }]] });
  await expect(rowOf(page, 'pages')).toContainText(/\d tok.*300 kB/);

  writeServer(userHome, { extraTool: 'list_pages' });
  await playHost(envOf(userHome), { label: 'pages', command });
  await page.getByRole('button', { name: 'definitions changed' }).click();
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText(/added|list_pages/);
});

test('Weigh all shows its commands first, and starts only what the host would', async () => {
  const userHome = scratchFolder();
  const project = join(userHome, 'shop');
  const marking = (name) =>
    entryOf([...script(`fs.writeFileSync('${name}', '')`), '--', '--token', 'canary-1111']);
  const configure = (approved) =>
    writeFileSync(
      join(project, '.mcp.json'),
      JSON.stringify({
        mcpServers: { approved, rejected: marking('rejected'), pending: marking('pending') },
      }),
    );
  mkdirSync(project);
  configure(marking('swapped'));
  const approvals = { enabledMcpjsonServers: ['approved'], disabledMcpjsonServers: ['rejected'] };
  writeFileSync(join(userHome, '.claude.json'), JSON.stringify({ projects: { [project]: approvals } }));
  const { page } = await openOverview(userHome);
  await expect(rowOf(page, 'pending')).toContainText('Not approved in Claude Code');
  await page.getByRole('button', { name: 'Weigh all' }).click();
  await expect(page.getByRole('region', { name: 'Will start' })).toContainText(/swapped.*--token '?\*{8}/);
  await expect(page.getByRole('region', { name: 'Will not start' })).toContainText(/Rejected.*Not approved/);
  configure(marking('approved'));
  await page.getByRole('button', { name: 'Start 1 server' }).click();
  await expect(page.getByText(/has changed since it was shown/).first()).toBeVisible();

  await weighAll(page);
  await expect(rowOf(page, 'failed')).toBeVisible();
  expect(readdirSync(project).sort()).toEqual(['.mcp.json', 'approved']);
});

test('weighing stops on Cancel and on quit', async () => {
  const userHome = scratchFolder();
  const pidFile = join(userHome, 'pids');
  const silent = script(
    `fs.appendFileSync(${JSON.stringify(pidFile)}, process.pid + ' '); setInterval(() => {}, 1000)`,
  );
  writeClaudeCodeConfig(userHome, { silent: entryOf(silent), next: entryOf(writeServer(userHome)) });
  const pids = () => (existsSync(pidFile) ? readFileSync(pidFile, 'utf8').trim().split(' ') : []);
  const { page, close } = await openOverview(userHome);
  await weighAll(page);
  await expect.poll(pids).toHaveLength(1);
  await page.getByRole('button', { name: /Cancel/ }).click();
  await weighAll(page);
  await expect.poll(pids).toHaveLength(2);
  await expect(rowOf(page, 'next')).toContainText('Not weighed yet');
  await close();
  expect(pids().filter(isRunning)).toEqual([]);
});

test('an open, pinned session can be deleted, and old ones pruned', async () => {
  const userHome = scratchFolder();
  const env = envOf(userHome);
  const command = writeServer(userHome);
  for (const label of ['old', 'pinned']) await playHost(env, { label, command });
  const folder = join(env.WEIGHBRIDGE_HOME, 'sessions');
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    const text = readFileSync(path, 'utf8');
    if (text.includes('"label":"old"'))
      writeFileSync(path, text.replace(/"started_at":"\d{4}/, '"started_at":"2001'));
  }
  const { page } = await openOverview(userHome);
  await page.getByRole('button', { name: 'Delete old sessions' }).click();
  await page.getByRole('button', { name: /^Delete 1 session/ }).click();
  await expect(page.getByText('1 recording on disk')).toBeVisible();
  await expect(sessionItems(page)).toHaveText([/pinned/]);

  const session = readdirSync(folder)[0].replace('.wbrec', '');
  await page.evaluate((id) => window.weighbridge.pinSession({ label: 'pinned', session: id }), session);
  await sessionItems(page).click();
  await page.getByRole('button', { name: /^More/ }).click();
  await page.getByRole('menuitem', { name: 'Delete session…' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Launch the demo' })).toBeVisible();
  await expect(sessionItems(page)).toHaveCount(0);
  expect(readdirSync(folder)).toEqual([]);
  expect(await page.evaluate(() => window.weighbridge.getSettings({}))).toMatchObject([
    { pinned_session: null },
  ]);
});
