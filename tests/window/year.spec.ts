import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { storeAged } from '../../electron/recording/sample-recording.test-support';
import { expect, launchApp, scratchFolder, test } from './app';

const showOverview = (page) => page.getByRole('navigation').getByRole('button', { name: 'Overview' }).click();

test('what is shown from the cache is corrected, and retention says what goes before it does', async () => {
  const home = scratchFolder();
  const pathOf = (id) => join(home, 'sessions', `${id}.wbrec`);
  for (let index = 0; index < 210; index++) storeAged(pathOf(index), index < 10 ? 100 : 1);
  storeAged(pathOf('gone'), 1, { label: 'gone' });
  storeAged(pathOf('edited'), 1, { label: 'before' });
  const first = await launchApp({ home });
  await showOverview(first.page);
  const caches = ['overview', 'summaries'].map((name) => join(home, 'cache', `${name}.json`));
  await expect.poll(() => caches.every(existsSync)).toBe(true);
  await first.close();

  rmSync(pathOf('gone'));
  storeAged(pathOf('edited'), 2, { label: 'after' });
  for (const id of ['new', 'newer']) storeAged(pathOf(id), 0.5, { label: 'added' });
  const { page } = await launchApp({ home });
  expect(await page.evaluate(() => window.weighbridge.getLastOverview({}))).toMatchObject({
    disk: { sessions: 212 },
  });
  await expect(page.locator('.session-group')).toHaveText([/added/, /sample/, /after/]);
  await showOverview(page);
  await expect(page.getByText('213 recordings on disk')).toBeVisible();

  await page.getByRole('button', { name: 'Kept forever' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: '90 days' }).click();
  await expect(dialog.getByRole('status')).toHaveText(/^10 sessions, [\d.]+ kB, would go now\.$/);
  expect(readdirSync(join(home, 'sessions'))).toHaveLength(213);
  await dialog.getByRole('button', { name: 'Delete 10 sessions and save' }).click();
  await expect(page.getByRole('button', { name: 'Kept for 90 days' })).toBeVisible();
  await expect(page.getByText('203 recordings on disk')).toBeVisible();
  await expect(page.locator('.session-list')).toHaveAttribute('data-sessions', '203');
});
