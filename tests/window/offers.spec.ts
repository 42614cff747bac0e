import { fixture, officialServer } from '../support/paths';
import { clickMenu, expect, launchApp, test } from './app';
import { expectAccessible } from './axe';
import { callTool, figure, launchCommand, openTab, sessionItems } from './steps';

const list = (page, name) => page.getByRole('listbox', { name });
const choose = (page, listName, name) => list(page, listName).getByText(name, { exact: true }).click();
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const result = (page) => page.getByRole('region', { name: 'Fetched result' });
const widthOf = (image) => image.evaluate((element) => element.naturalWidth);

test("reads server-everything's resources, templates and prompts, and shows them again later", async () => {
  const { page, app, home, close } = await launchApp();
  await launchCommand(page, officialServer('everything'));
  await openTab(page, 'Resources');
  await choose(page, 'Resources', 'architecture.md');
  await press(page, 'Read');
  await expect(result(page)).toContainText('Architecture');

  await choose(page, 'Resources', 'Dynamic Text Resource');
  await page.getByLabel('resourceId').fill('7');
  await expect(page.getByLabel('URI to read')).toHaveText('demo://resource/dynamic/text/7');
  await page.keyboard.press('Enter');
  await expect(result(page)).toContainText('Resource 7');
  await expectAccessible(page, 'Resources');

  await clickMenu(app, 'tab-prompts');
  await choose(page, 'Prompts', 'args-prompt');
  await press(page, 'Get');
  await expect(result(page)).toContainText('errored');
  await page.getByLabel('city').fill('Leith');
  await press(page, 'Get');
  await expect(result(page)).toContainText('weather in Leith');
  await expect(result(page)).toContainText('user: text');
  await expectAccessible(page, 'Prompts');
  await expect(figure(page, 'Delivered')).toContainText('0 result');

  await callTool(page, 'get-tiny-image', {});
  await expect.poll(() => widthOf(page.getByRole('img', { name: /result's image/ }))).toBeGreaterThan(0);
  await close();

  const { page: later } = await launchApp({ home });
  await sessionItems(later).first().click();
  await openTab(later, 'Resources');
  await choose(later, 'Resources', 'demo://resource/dynamic/text/7');
  await expect(result(later)).toContainText('Resource 7');
  await expect(later.getByRole('button', { name: 'Read', exact: true })).toBeDisabled();
});

test('follows pages and list changes, and shows a resource that is an image', async ({
  launched: { page },
}) => {
  await launchCommand(page, [process.execPath, fixture('servers/library.mjs')]);
  await openTab(page, 'Resources');
  const listings = page.getByRole('list', { name: 'Listings' });
  await expect(listings).toContainText(/2 resources · .* · 2 pages/);
  await expect(listings).toContainText('did not list its templates: Method not found');
  await choose(page, 'Resources', 'pixel');
  await press(page, 'Read');
  await expect.poll(() => widthOf(result(page).getByRole('img', { name: /image/ }))).toBe(1);

  await openTab(page, 'Prompts');
  await expect(listings).toContainText('1 prompt ·');
  await callTool(page, 'add_prompt', {});
  await openTab(page, 'Prompts');
  await expect(list(page, 'Prompts')).toContainText('added-1');
});

test('has neither tab for a server that offers only tools', async ({ launched: { page, app } }) => {
  await launchCommand(page, [process.execPath, fixture('servers/sdk-echo.mjs')]);
  await expect(list(page, 'Tools')).toBeVisible();
  await clickMenu(app, 'tab-resources');
  await expect(page.getByText('This server offers no resources.')).toBeVisible();
  await expect(page.getByRole('tab', { name: /Resources|Prompts/ })).toHaveCount(0);
});
