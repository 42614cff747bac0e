import { appendFileSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { claudeTranscript } from '../support/claude-transcript';
import { writeServer } from '../support/editable-server';
import { entryOf, playHost, writeClaudeCodeConfig } from '../support/six-servers';
import { answerSaveDialog, expect, launchApp, scratchFolder, test } from './app';
import { expectAccessible } from './axe';
import { figure } from './steps';

const DAY_MS = 86_400_000;
const TOKEN = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
const words = (count) => 'canary '.repeat(count);
const homeOf = (userHome) => join(userHome, '.weighbridge');
const start = (userHome, args) => launchApp({ home: homeOf(userHome), env: { HOME: userHome }, args });
const rowOf = (page, name) => figure(page, 'Claude Code').getByRole('row').filter({ hasText: name });
const choose = (page, name, label) => page.getByRole('combobox', { name }).selectOption({ label });
const listed = (page) => page.getByRole('list', { name: 'Calls, largest first' }).getByRole('button');

function writeHistory(userHome) {
  const shop = claudeTranscript(userHome, 'shop', { project: '/code/shop' });
  shop.call('mcp__browser__click', words(10));
  shop.call('mcp__browser__snapshot', `The key is ${TOKEN} ${words(3000)}`);
  shop.call('mcp__browser__navigate', 'No such page', { error: true });
  const blog = claudeTranscript(userHome, 'blog', { project: '/code/blog' });
  blog.call('mcp__tracker__search', words(1000));
  const old = claudeTranscript(userHome, 'old', { at: Date.now() - 40 * DAY_MS });
  old.call('mcp__archive__dump', words(9000));
  return { shop, blog };
}

test('opens on the ranking, whose totals lead to their calls and those to their text', async () => {
  const userHome = scratchFolder();
  const { shop, blog } = writeHistory(userHome);
  appendFileSync(blog.path, 'this is no JSON\n');
  const { app, page } = await start(userHome);
  await expect(
    page.getByRole('heading', { name: /^browser gave your models 6.*k tokens, 7\d%/ }),
  ).toBeVisible();
  await expect(page.getByRole('rowheader')).toHaveText([/browser/, /tracker/]);
  await expect(rowOf(page, 'browser')).toContainText(/observed.*not watched/);
  await expect(page.locator('.callout')).toContainText('1 line');
  await expectAccessible(page, 'the ranking');

  await page.locator('.recharts-bar-rectangle path').last().click();
  await expect(listed(page)).toHaveText([/snapshot/, /tracker/, /click/, /navigate/]);
  await page.keyboard.press('Escape');

  await choose(page, 'Period', 'All time');
  await expect(page.getByRole('rowheader')).toHaveText([/archive/, /browser/, /tracker/]);
  await choose(page, 'Project', 'blog');
  await expect(page.getByRole('rowheader')).toHaveText([/tracker/]);
  await choose(page, 'Project', 'All projects');

  await page.getByRole('button', { name: '1 error' }).click();
  await expect(listed(page)).toHaveText([/navigate/]);
  await page.keyboard.press('Escape');
  await rowOf(page, 'browser')
    .getByRole('button', { name: /tokens$/ })
    .click();
  await expect(listed(page)).toHaveText([/snapshot/, /click/, /navigate/]);
  const chosen = page.getByRole('region', { name: 'The chosen call' });
  await expect(chosen).toContainText(/The key is .*canary/);
  await expect(chosen).not.toContainText(TOKEN);
  await expectAccessible(page, 'the calls');

  for (const format of ['HTML', 'CSV']) {
    const path = join(userHome, `browser.${format}`);
    await answerSaveDialog(app, path);
    await page.getByRole('button', { name: `Export ${format}` }).click();
    await expect(page.getByText(`Saved to ${path}`)).toBeVisible();
    expect(readFileSync(path, 'utf8')).toContain('snapshot');
    expect(readFileSync(path, 'utf8')).not.toContain('canary');
  }

  rmSync(shop.path);
  await listed(page).first().press('ArrowDown');
  await expect(chosen).toContainText('no longer keeps this text');
  await chosen.getByRole('button', { name: 'Conversation' }).click();
  await expect(page.getByRole('button', { name: 'Conversations' })).toHaveAttribute('aria-current', 'true');
});

test('stops reading and erases, after which the launcher is first again', async () => {
  const userHome = scratchFolder();
  writeHistory(userHome);
  const { page, close } = await start(userHome);
  await expect(page.getByText('3 conversations read')).toBeVisible();
  await page.getByRole('button', { name: 'What is read and kept' }).click();
  await expectAccessible(page, 'the note');
  await page.getByRole('switch', { name: 'Read transcripts' }).click();
  await expect(page.getByRole('switch', { name: 'Read transcripts' })).not.toBeChecked();
  await page.getByRole('button', { name: 'Erase…' }).click();
  await page.getByRole('button', { name: 'Erase', exact: true }).click();
  await expect(page.getByText('Nothing is kept')).toBeVisible();
  await close();
  await expect((await start(userHome)).page.getByRole('button', { name: 'Launch the demo' })).toBeVisible();
});

test('offers Weigh while unused tools are unknown, and a switch only on good evidence', async () => {
  const userHome = scratchFolder();
  writeClaudeCodeConfig(userHome, { pages: entryOf(writeServer(userHome, { extraTool: 'list_pages' })) });
  for (let day = 0; day < 20; day++) {
    const at = Date.now() - (day + 0.5) * DAY_MS;
    claudeTranscript(userHome, `day-${day}`, { at }).call('mcp__pages__read_page', words(50));
  }
  const { page } = await start(userHome);
  await page.getByRole('button', { name: 'Weigh pages' }).click();
  await page.getByRole('button', { name: 'Start 1 server' }).click();
  await expect(figure(page, 'Unused tools')).toContainText(
    /3 of 4 tools were never called in 20 conversations/,
  );
  await choose(page, 'Period', 'Last 7 days');
  await expect(figure(page, 'Unused tools')).toContainText(/7 conversations.*too little/);
  await expect(page.getByRole('button', { name: 'Switch off…' })).toHaveCount(0);
  await choose(page, 'Period', 'Last 30 days');
  await page.getByRole('button', { name: 'Switch off…' }).click();
  await expect(page.getByRole('dialog')).toContainText('list_pages');
});

test('a file that was asked for comes before the history, and a recorded call leads to its frame', async () => {
  const userHome = scratchFolder();
  writeHistory(userHome);
  const env = { HOME: userHome, WEIGHBRIDGE_HOME: homeOf(userHome) };
  await playHost(env, {
    label: 'pages',
    command: writeServer(userHome),
    calls: [['read_page', { page: 3 }]],
  });
  const folder = join(homeOf(userHome), 'sessions');
  const { page } = await start(userHome, [join(folder, readdirSync(folder)[0])]);
  await expect(page.getByRole('tab', { name: /Frames/ })).toBeVisible();
  await page.getByRole('navigation').getByRole('button', { name: 'Overview' }).click();
  await expect(rowOf(page, 'pages')).toContainText('predicted');
  await rowOf(page, 'pages').getByRole('button', { name: /kB$/ }).click();
  await expect(page.getByLabel('The result', { exact: true })).not.toBeEmpty();
  await page.getByRole('button', { name: 'Frame', exact: true }).click();
  await expect(page.getByRole('tab', { name: /Frames/ })).toHaveAttribute('aria-selected', 'true');
});
