import { test } from '../../tests/window/app';
import { frameRows, openTab, probeDemo } from '../../tests/window/steps';
import { capture } from './capture';

test('watching the demo server', async ({ launched: { page } }) => {
  await probeDemo(page);
  await page.getByText('Sent twice').waitFor();
  await capture(page, 'budget');
  await openTab(page, 'Frames');
  await frameRows(page).filter({ hasText: 'result list_shipments' }).click();
  await page.getByRole('listbox', { name: 'Hosts' }).waitFor();
  await capture(page, 'frames', 'dark');
});
