import { join } from 'node:path';
import { SampleRecording, writeOld } from '../../electron/recording/sample-recording.test-support';
import { expect, launchApp, scratchFolder, test } from './app';
import { frameRows, openTab, sessionItems } from './steps';

const FILLER = 'x'.repeat(2000);
/** Each term reads every body again, which makes a modest file slow to search. */
const SLOW_SEARCH = `${Array.from({ length: 300 }, (_, index) => `-xxxx${index}`).join(' ')} needle`;

test('a body search shows matches as it goes, and can be cancelled and resumed', async () => {
  const home = scratchFolder();
  const recording = new SampleRecording().call(0, 'read', 'first needle');
  for (let id = 1; id < 1499; id++) recording.call(id, 'read', FILLER);
  writeOld(join(home, 'sessions/long.wbrec'), recording.call(1499, 'read', 'last needle').seal().bytes);
  const { page } = await launchApp({ home });
  await sessionItems(page).click();
  await openTab(page, 'Frames');
  const status = page.locator('.frame-table .status-bar');
  const filter = page.getByRole('combobox', { name: 'Filter frames' });
  await expect(status).toContainText('3,000 frames');

  await filter.fill(SLOW_SEARCH);
  await status.getByRole('button', { name: 'Cancel' }).dispatchEvent('click');
  await expect(status).toContainText(/^1 of 3,000 frames.*Search stopped at \d+%/);
  await expect(frameRows(page)).toHaveCount(1);

  await status.getByRole('button', { name: 'Resume' }).click();
  await expect(frameRows(page)).toHaveCount(2, { timeout: 30_000 });
  await expect(status).not.toContainText('Search');

  await filter.fill(`${SLOW_SEARCH} last`);
  await status.getByRole('button', { name: 'Cancel' }).dispatchEvent('click');
  await expect(page.getByText('No match in the frames searched')).toBeVisible();
  await filter.fill('"last needle"');
  await expect(frameRows(page)).toHaveCount(1);
  await expect(status).not.toContainText('Search');
});
