import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { answerSaveDialog, clickMenu, expect, scratchFolder, test } from './app';
import { probeDemo } from './steps';

test('the menus export each format, and the report opens styled', async ({ launched: { app, page } }) => {
  const folder = scratchFolder();
  await probeDemo(page);
  const save = async (name, choose) => {
    const path = join(folder, name);
    await answerSaveDialog(app, path);
    await choose();
    await expect(page.getByText(`Saved to ${path}`)).toBeVisible();
    return readFileSync(path, 'utf8');
  };
  const fromFileMenu = (format) => () => clickMenu(app, `export-${format}`);
  expect(await save('a.wbrec', fromFileMenu('recording'))).toContain('"weighbridge.recording"');
  await expect(page.getByText('The copy has no seal')).toBeVisible();
  expect(await save('a.jsonl', fromFileMenu('jsonl'))).toContain('"body":{');
  expect(await save('a.csv', fromFileMenu('csv'))).toContain('\r\nlist_shipments,succeeded,');
  await save('a.html', async () => {
    await page.getByRole('button', { name: 'More actions' }).click();
    await page.getByRole('menuitem', { name: 'Export HTML report' }).click();
  });

  const opened = app.waitForEvent('window');
  await app.evaluate(
    ({ BrowserWindow }, path) =>
      new BrowserWindow({ webPreferences: { partition: 'report' } }).loadFile(path),
    join(folder, 'a.html'),
  );
  const report = await opened;
  await expect(report.getByRole('img', { name: 'on a log axis' })).toContainText('list_shipments');
  await expect(report.locator('.figures')).toHaveCSS('border-top-style', 'solid');
});
