import { fixtureServer } from '../support/paths';
import { clickMenu, expect, test } from './app';
import { expectAccessible } from './axe';
import { callTool, launchCommand, openTab } from './steps';

test('an author chooses a revision and a log level, completes an argument and samples by hand', async ({
  launched: { app, page },
}) => {
  const [dialog, main, log] = ['dialog', 'main', 'log'].map((role) => page.getByRole(role));
  const press = (name) => dialog.getByRole('button', { name, exact: true }).click();
  await launchCommand(page, fixtureServer('talkative', 'legacy'));
  await openTab(page, 'Log');
  await page.getByLabel('Server’s log level').selectOption('warning');
  await expect(log).toContainText('from warning up');

  await clickMenu(app, 'capabilities');
  await page.getByLabel('Protocol revision').selectOption('2026-07-28');
  await press('Save and restart');
  await expect(main).toContainText('refused protocol revision 2026-07-28');
  await page.getByRole('button', { name: 'Protocol and capabilities…' }).click();
  await page.getByLabel('Protocol revision').selectOption('2025-06-18');
  await page.getByLabel('Offer sampling').check();
  await press('Save and restart');
  await expect(main).toContainText('asks 2025-06-18');

  await callTool(page, 'get_notice', {});
  await expect(dialog).toContainText('You write <b>harbour</b> notices.');
  await expectAccessible(page, 'A sampling request');
  await page.getByRole('textbox', { name: 'Reply' }).fill('Thick as soup');
  await page.keyboard.press('Control+Enter');
  await expect(main).toContainText('weighbridge-by-hand');

  await callTool(page, 'get_weather', {});
  await openTab(page, 'Log');
  await expect(log).toContainText('[warning] fog: {"visibility":40}');
  await expect(log).toContainText('weather served');
  await expect(log).not.toContainText('gauge');
  await page.getByLabel('Filter the log').fill('error horn');
  await expect(log.locator('.log-line')).toHaveCount(1);

  await openTab(page, 'Prompts');
  const options = page.getByRole('listbox', { name: 'Completions' }).getByRole('option');
  await page.getByRole('combobox', { name: 'country' }).click();
  await options.filter({ hasText: 'Norway' }).click();
  await page.getByRole('combobox', { name: 'port' }).fill('B');
  await expect(options).toHaveText(['Bergen', 'Bodø']);
  await page.keyboard.press('ArrowUp');
  await expectAccessible(page, 'Completions');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await expect(main).toContainText('Sail to Bodø.');
});
