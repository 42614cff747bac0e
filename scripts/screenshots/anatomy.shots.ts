import { expect, test } from '../../tests/window/app';
import { figure, frameRows, openTab, probeDemo } from '../../tests/window/steps';
import { capture } from './capture';

test("the anatomy of the demo's largest result", async ({ launched: { page } }) => {
  await probeDemo(page);
  await openTab(page, 'Frames');
  await frameRows(page)
    .filter({ hasText: /\d{3} kB/ })
    .first()
    .click();
  await page.getByRole('tab', { name: 'Anatomy' }).click();
  await expect(figure(page, 'Frame').getByRole('row', { name: /^Text/ })).toContainText('tokens');
  await capture(page, 'anatomy');
});
