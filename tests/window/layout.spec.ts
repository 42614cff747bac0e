import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { officialServer } from '../support/paths';
import { clickMenu, expect, scratchFolder, test } from './app';
import { callTool, figure, launchCommand } from './steps';

test('the smallest window has room for a form and its result', async ({ launched: { app, page } }) => {
  const folder = scratchFolder();
  const path = join(folder, 'large.txt');
  writeFileSync(path, 'A line of text.\n'.repeat(500));
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1000, 640));
  await launchCommand(page, officialServer('filesystem', folder));
  await callTool(page, 'read_text_file', { path });

  const button = (name) => page.getByRole('button', { name, exact: true });
  const tools = page.getByRole('listbox', { name: 'Tools' }).getByRole('option');
  const form = page.getByRole('group', { name: 'Form' });
  const result = figure(page, 'Call result');
  const width = async () => (await result.boundingBox()).width;

  await test.step('a long description leaves the form in sight, and the result has seven hosts', async () => {
    const hosts = result.getByRole('listbox', { name: 'Hosts' }).getByRole('option');
    await expect(hosts.nth(6)).toBeInViewport({ ratio: 0.99 });
    await expect(form.getByLabel('tail').first()).toBeInViewport();
    await expect(button('Call')).toBeInViewport();
    await expect(button('More').first()).toHaveAttribute('aria-expanded', 'false');
    expect(await width()).toBeGreaterThan(330);
    expect((await result.boundingBox()).y).toBeLessThan(125);
  });

  await test.step('the list sorts by the largest result, and back', async () => {
    await button('Largest result').click();
    await expect(tools.first()).toContainText('read_text_file');
    await button('Largest result').click();
    await expect(tools.first()).toContainText('read_file');
  });

  await test.step('a term explains itself on focus', async () => {
    const term = figure(page, 'Ratio').getByText('Ratio');
    const shown = () => term.evaluate((element) => getComputedStyle(element, '::after').content);
    expect(await shown()).toBe('none');
    await page.keyboard.press('Tab');
    await term.focus();
    expect(await shown()).toContain('divided by the size of the whole tool list');
  });

  await test.step('folding gives the room to the tool, and keeps what was typed', async () => {
    await clickMenu(app, 'toggle-sidebar');
    await button('Fold the tool list').click();
    await expect.poll(width).toBeGreaterThan(540);
    await expect(form.getByRole('textbox').first()).toHaveValue(path);
    await button('Next tool').click();
    await expect(figure(page, 'Tool').getByRole('heading').first()).toHaveText('read_media_file');
    await clickMenu(app, 'find');
    await expect(page.getByLabel('Search tools')).toBeFocused();
    await page.reload();
    await expect(button('Unfold the sidebar')).toBeVisible();
  });
});
