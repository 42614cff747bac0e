import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatCommandLine } from '../../shared/servers/command-line';
import { writeServer } from '../support/editable-server';
import { expect, launchApp, scratchFolder, test } from './app';
import { callTool, figure, launchCommand, sessionItems } from './steps';

test('a save restarts the server, a run is named, and an edited command replaces its process', async () => {
  const folder = scratchFolder();
  const { page } = await launchApp();
  /** Each start rewrites a module, which must not cause the next. */
  const save = (options) => {
    const command = writeServer(folder, options);
    const text = readFileSync(command[1], 'utf8');
    writeFileSync(command[1], `appendFileSync('starts.js', '// started\\n');\n${text}`);
    return command;
  };
  const starts = () => readFileSync(join(folder, 'starts.js'), 'utf8').split('\n').length - 1;
  const command = save();
  await launchCommand(page, command, { Name: 'pages', 'Working folder': folder });
  await callTool(page, 'read_page', { page: 1 });
  await expect(figure(page, 'Delivered')).toContainText('1 result');

  await page.keyboard.press('F2');
  await page.getByRole('dialog').getByRole('textbox').fill('before paging');
  await page.keyboard.press('Enter');
  await expect(page.locator('.session-header')).toContainText('before paging');

  const toggle = page.getByRole('switch', { name: 'Restart on save' });
  await expect(toggle).not.toBeChecked();
  await toggle.click();
  await expect(toggle).toBeChecked();
  appendFileSync(command[1], '(');
  await expect(page.getByText(/SyntaxError/).first()).toBeVisible();
  save({ scale: 2 });
  await expect(page.getByText(/No restart for .*starts\.js/)).toBeVisible();
  await expect(figure(page, 'Delivered')).toContainText('2.0');
  expect(starts()).toBe(3);

  await callTool(page, 'save_note', { text: 'once' });
  await expect(figure(page, 'Delivered')).toContainText('2 result');
  save({ scale: 3 });
  await page.getByRole('button', { name: 'Skip these' }).click();
  await expect(figure(page, 'Change')).toContainText('+1.00 kB');

  await page.getByRole('button', { name: 'More actions' }).click();
  await page.getByRole('menuitem', { name: 'Edit the command…' }).click();
  await page.getByRole('textbox', { name: /^Command/ }).fill(formatCommandLine([...command, '--quiet']));
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Skip these' }).click();
  await expect(figure(page, 'Change')).toContainText(/vs previous run.*1 .*no change/);
  await expect(page.locator('.session-details')).toContainText('--quiet');
  await expect(sessionItems(page).filter({ hasText: 'live' })).toHaveCount(1);
  await expect(toggle).toBeChecked();
  expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('once\n');

  await page.getByLabel('Search sessions').fill('paging');
  await expect(sessionItems(page)).toHaveText([/before paging/]);
});
