import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { officialServer } from '../support/paths';
import { clickMenu, expect, scratchFolder, test } from './app';
import { callTool, figure, launchCommand } from './steps';

test('a result is searched, walked, copied and maximised from the keyboard', async ({
  launched: { app, page },
}) => {
  const folder = scratchFolder();
  const path = join(folder, 'orders.json');
  const orders = Array.from({ length: 3000 }, (_, at) => `{"id":9007199254740993${at},"to":"dock ${at}"}`);
  writeFileSync(path, `{"orders":[${orders.join()}]}`);
  await launchCommand(page, officialServer('filesystem', folder));
  await callTool(page, 'read_text_file', { path });
  const tree = page.getByRole('tree', { name: 'Result' });
  const chosen = tree.getByRole('treeitem', { selected: true });
  const copied = () => app.evaluate(({ clipboard }) => clipboard.readText());
  await expect(tree).toContainText('[3,000 items]');

  await tree.press('m');
  await expect.poll(async () => (await tree.boundingBox()).x).toBe(0);
  await clickMenu(app, 'find');
  await page.locator('.reader input:focus').fill('DOCK 2999');
  await expect(page.getByLabel('Matches')).toHaveText('1/2');
  await expect(tree.locator('[data-match=current]')).toBeInViewport();
  await page.keyboard.press('Enter');
  await expect(figure(page, 'Call result')).toContainText('structuredContent.content › orders[2999].to');

  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowUp');
  await expect(chosen).toContainText('"id": 90071992547409932999');
  await page.keyboard.press('p');
  await expect.poll(copied).toBe('structuredContent.content › orders[2999].id');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await expect(chosen).toHaveAttribute('aria-expanded', 'false');
  await page.keyboard.press('c');
  await expect.poll(copied).toBe(orders[2999]);

  await page.keyboard.press('Escape');
  await expect.poll(async () => (await tree.boundingBox()).x).toBeGreaterThan(0);
  await expect(chosen).toContainText('2999: ');
  await expect(chosen).toBeInViewport();
});
