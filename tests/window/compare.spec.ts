import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { CLI } from '../support/paths';
import { answerOpenDialog, answerSaveDialog, expect, launchApp, scratchFolder, test } from './app';
import { compareSessions, figure } from './steps';

async function probeBothDemos() {
  const home = scratchFolder();
  const cli = (...args) => execa(process.execPath, [CLI, ...args], { env: { WEIGHBRIDGE_HOME: home } });
  const once = (tool, args = {}) => ['--call', `${tool}=${JSON.stringify(args)}`];
  const both = [...once('list_shipments'), ...once('get_rate_card')];
  await cli('probe', '--label', 'before', '--demo', ...both, ...once('list_weighings', { limit: 1 }));
  await cli(
    'probe',
    '--label',
    'after',
    '--demo-version',
    '2',
    ...both,
    ...once('list_weighings', { limit: 90 }),
  );
  return { home, cli };
}

test('compares two sessions, down to their results', async () => {
  const { app, page } = await launchApp(await probeBothDemos());
  await compareSessions(page, 'before', 'after');

  const findings = page.getByRole('list', { name: 'Findings' }).getByRole('listitem');
  await expect(findings).toHaveCount(4);
  await expect(findings.filter({ hasText: 'list_weighings' })).toHaveCount(0);
  await expect(figure(page, 'Not comparable')).toContainText(/"limit":1}.*"limit":90}/);
  await expect(figure(page, 'Paired calls').getByRole('button')).toHaveText([
    'get_rate_card',
    'list_shipments',
  ]);
  await expect(figure(page, 'Tool definitions')).toContainText('lost shouting');
  await expect(page.locator('del').filter({ hasText: 'IMPORTANT' })).toHaveCount(1);

  await figure(page, 'Paired calls').getByRole('button', { name: 'list_shipments' }).click();
  await expect(page.getByLabel('Result in A')).toContainText('HG-20000');
  await expect(page.getByLabel('Result in B')).toContainText('"total": 600');
  await page.keyboard.press('Escape');

  const file = join(scratchFolder(), 'change.md');
  await answerSaveDialog(app, file);
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(page.getByText('Comparison saved')).toBeVisible();
  expect(readFileSync(file, 'utf8')).toContain('get_rate_card');
});

test('opens baselines, says what a file lacks, and names a file that is not ours', async () => {
  const { home, cli } = await probeBothDemos();
  const [baseline, stranger] = [join(home, 'before.json'), join(home, 'stranger.json')];
  await cli('baseline', 'before', '--out', baseline);
  writeFileSync(stranger, '{"name":"a package"}');
  const { app, page } = await launchApp({ home });
  await compareSessions(page, 'after', 'before');

  await answerOpenDialog(app, stranger);
  await page.getByRole('button', { name: 'Open a file as A' }).click();
  await expect(page.getByRole('status')).toContainText('stranger.json');

  const session = await page.context().newCDPSession(page);
  const { x, y } = await page.getByLabel('Side A').boundingBox();
  const data = { items: [], files: [baseline], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', { type, x: x + 5, y: y + 5, data });
  }
  await expect(page.getByLabel('Side A').locator(':checked')).toHaveText('before.json');
  await expect(figure(page, 'Paired calls').getByText('no change')).toHaveCount(3);

  for (const side of ['Side A', 'Side B']) {
    const census = page.getByLabel(side).getByRole('option', { name: /census/ });
    await page.getByLabel(side).selectOption(await census.getAttribute('value'));
  }
  await expect(figure(page, 'Servers').getByRole('row')).toHaveCount(82);
  await expect(figure(page, 'Tool definitions')).toContainText('Not compared');
});
