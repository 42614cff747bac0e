import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { fixture } from '../support/paths';
import { answerSaveDialog, expect, launchApp, scratchFolder, test } from './app';
import { expectAccessible } from './axe';
import { figure, frameRows, launchCommand, openTab, openTool, probeDemo, sessionItems } from './steps';

test('axe finds no serious violation in a session', async ({ launched: { page } }) => {
  await probeDemo(page);
  await expect(page.locator('[data-outcome=errored]')).toBeVisible();
  await expectAccessible(page, 'Budget');
  await openTool(page, 'list_shipments');
  await expect(figure(page, 'Call result')).toContainText('HG-20000');
  await expectAccessible(page, 'Tools');
  await openTab(page, 'Frames');
  await frameRows(page).filter({ hasText: 'result list_docks' }).click();
  await page.getByLabel('Filter frames').click();
  await expect(page.getByRole('listbox', { name: 'Suggestions' })).toBeVisible();
  await expectAccessible(page, 'Frames');
  await openTab(page, 'Log');
  await expect(page.getByRole('log')).toBeVisible();
  await expectAccessible(page, 'Log');
  await page.getByRole('button', { name: 'Probe', exact: true }).click();
  await expect(figure(page, 'Refused')).toBeVisible();
  await expectAccessible(page, 'The probe');
  await page.keyboard.press('Escape');
  await launchCommand(page, [process.execPath, 'no-such-script.js']);
  await expect(page.getByRole('alert')).toBeVisible();
  await expectAccessible(page, 'A failed launch');
});

test('axe finds no serious violation in the other views', async () => {
  const userHome = scratchFolder();
  cpSync(fixture('files/hosts/cursor.json'), join(userHome, '.cursor/mcp.json'));
  const { page } = await launchApp({ env: { HOME: userHome } });
  await expect(page.getByRole('switch').first()).toBeVisible();
  await expectAccessible(page, 'The first screen');
  await page.getByRole('switch').first().click();
  await expect(page.locator('.watch-diff')).toBeVisible();
  await expectAccessible(page, 'Watching');
  await page.keyboard.press('Escape');

  await probeDemo(page);
  await page.evaluate(() =>
    window.weighbridge.launchServer({ spec: { kind: 'demo', version: 2 }, save: false }),
  );
  await expect(sessionItems(page)).toHaveCount(2);
  await sessionItems(page).first().click();
  await page.getByRole('button', { name: 'Probe', exact: true }).click();
  await page.getByRole('button', { name: /^Make \d+ calls/ }).click();
  await expect(figure(page, 'Delivered')).toContainText('1 errored');
  await page.getByRole('main').getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(page.getByRole('list', { name: 'Findings' })).toBeVisible();
  await expectAccessible(page, 'Compare');
  await figure(page, 'Paired calls').getByRole('button', { name: 'get_rate_card' }).click();
  await expect(page.getByLabel('Result in B')).toBeVisible();
  await expectAccessible(page, 'Two results');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Overview', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Weigh all' })).toBeVisible();
  await expectAccessible(page, 'Overview');
});

test('the main job needs no mouse', async ({ launched: { app, page } }) => {
  const { keyboard } = page;
  async function tabTo(target) {
    await expect(target).toBeEnabled();
    for (let presses = 0; presses < 80; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await keyboard.press('Tab');
    }
    throw new Error(`Tab never reaches ${target}`);
  }
  const press = async (name) => {
    await tabTo(page.getByRole('button', { name, exact: true }));
    await keyboard.press('Enter');
  };

  await press('Launch the demo');
  await tabTo(page.getByRole('listbox', { name: 'Tools' }));
  await keyboard.press('End');
  for (let step = 0; step < 4; step++) await keyboard.press('ArrowUp');
  await expect(figure(page, 'Tool').getByRole('heading').first()).toHaveText('get_shipment');
  await tabTo(page.getByRole('textbox', { name: 'Arguments', exact: true }));
  await keyboard.press('ControlOrMeta+a');
  await keyboard.insertText('{"reference":"HG-20417"}');
  await keyboard.press('ControlOrMeta+Enter');
  await expect(figure(page, 'Delivered')).toContainText('1 result');

  await press('Probe');
  await press(/^Make \d+ calls/);
  await expect(figure(page, 'Delivered')).toContainText('1 errored');
  await press('1 errored');
  await tabTo(page.getByRole('listbox', { name: 'Frames' }));
  await expect(frameRows(page)).toHaveCount(1);
  await keyboard.press('ArrowDown');
  await expect(figure(page, 'Frame')).toContainText('customs gateway');

  const file = join(scratchFolder(), 'baseline.json');
  await answerSaveDialog(app, file);
  await press('More actions');
  await page.getByRole('menuitem', { name: 'Export baseline' }).press('Enter');
  await expect.poll(() => existsSync(file)).toBe(true);
});
