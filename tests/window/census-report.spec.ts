import { fixture } from '../support/paths';
import { expect, test } from './app';
import { expectAccessible } from './axe';
import { openCensusReport } from './open-report';

test('a census report sorts by mouse and keyboard, with unmeasured servers last', async ({ launched }) => {
  const report = await openCensusReport(launched, fixture('formats/census-v1.jsonl'));
  const table = report.getByRole('table', { name: 'Servers' });
  const expectOrder = (names) => expect(table.locator('td:first-child b')).toHaveText(names.split(' '));
  await expectOrder('warehouse beacon ledger shredder atlas vault mute');

  await table.getByRole('button', { name: 'Server' }).click();
  await expectOrder('atlas beacon ledger mute shredder vault warehouse');

  await table.getByRole('button', { name: 'Max', exact: true }).focus();
  await report.keyboard.press('Enter');
  await expectOrder('warehouse beacon atlas ledger mute shredder vault');
  await report.keyboard.press('Space');
  await expectOrder('beacon warehouse atlas ledger mute shredder vault');
  await expect(table.locator('[aria-sort]')).toHaveText(['Max']);
  await expect(table.locator('[aria-sort]')).toHaveAttribute('aria-sort', 'ascending');

  await expect(report.getByRole('img', { name: 'on log axes' })).toContainText('warehouse 145×');
  await report.locator('.folds summary').last().click();
  await expect(report.locator('mark').last()).toBeVisible();
  await expectAccessible(report, 'census report');
});
