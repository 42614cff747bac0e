import { basename } from 'node:path';
import { fixtureServer, officialServer } from '../support/paths';
import { clickMenu, expect, scratchFolder, test } from './app';
import { expectAccessible } from './axe';
import { callTool, figure, launchCommand } from './steps';

const press = (page, name) => page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
const tools = (page) => page.getByRole('listbox', { name: 'Tools' });

async function accept(page, content) {
  await page.getByRole('dialog').getByRole('textbox', { name: 'Answer' }).fill(JSON.stringify(content));
  await press(page, 'Accept');
}

test('server-everything gets elicitation and roots once they are offered', async ({
  launched: { app, page },
}) => {
  const [first, second] = [scratchFolder(), scratchFolder()];
  const folders = page.getByRole('textbox', { name: 'Root folders' });
  await launchCommand(page, officialServer('everything'));
  await expect(figure(page, 'Declared')).toContainText('7,698');
  await clickMenu(app, 'capabilities');
  await page.getByLabel('Offer elicitation').check();
  await folders.fill('nowhere');
  await press(page, 'Save and restart');
  await expect(page.getByRole('dialog')).toContainText('relative path');
  await expectAccessible(page, 'Client capabilities');
  await folders.fill(first);
  await press(page, 'Save and restart');
  await expect(page.getByText('+ elicitation, roots')).toBeVisible();

  await callTool(page, 'trigger-elicitation-request', {});
  await expect(page.getByRole('dialog')).toContainText('Please provide inputs');
  await expectAccessible(page, 'A question');
  await page.reload();
  await accept(page, { name: 'Ada' });
  await page.getByRole('listbox', { name: 'Sessions' }).getByRole('option').first().click();
  await expect(figure(page, 'Delivered')).toContainText('1 result');

  await clickMenu(app, 'capabilities');
  await folders.fill(second);
  await press(page, 'Save');
  await expect(async () => {
    await callTool(page, 'get-roots-list', {});
    await expect(page.getByRole('main')).toContainText(basename(second), { timeout: 2000 });
  }).toPass();
});

test('a modern server says what it misses, and its questions queue', async ({ launched: { page } }) => {
  const dialog = page.getByRole('dialog');
  await launchCommand(page, fixtureServer('asking', 'modern'));
  await callTool(page, 'ask', {});
  await page.getByRole('button', { name: 'Protocol and capabilities…' }).click();
  await page.getByLabel('Offer elicitation').check();
  await page.getByRole('textbox', { name: 'Root folders' }).fill(scratchFolder());
  await press(page, 'Save and restart');
  await press(page, 'Skip these');

  await callTool(page, 'ask_all', {});
  await expect(dialog).toContainText('Who is <b>asking</b>?');
  await expect(dialog).toContainText('1 more waiting');
  await expect(dialog.getByRole('textbox', { name: 'Answer' })).toContainText('"copies": 2');
  await accept(page, { name: 'Ada' });
  await expect(dialog).toContainText('https://example.com/sign-in?step=1');
  await expect(dialog.getByRole('link')).toHaveCount(0);
  await press(page, 'Decline');
  await expect(page.getByRole('main')).toContainText(/Ada.*decline/s);
});

for (const era of ['legacy', 'modern']) {
  test(`a ${era} server's new tool is listed and announced`, async ({ launched: { page } }) => {
    await launchCommand(page, fixtureServer('asking', era));
    await callTool(page, 'grow', {});
    await expect(page.getByText('changed: 1 added.')).toBeVisible();
    await expect(tools(page)).toContainText('sprout');
  });
}
