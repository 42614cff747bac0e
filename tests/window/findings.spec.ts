import { fixtureServer } from '../support/paths';
import { expect, test } from './app';
import { figure, launchCommand, openTab, openTool, probeDemo } from './steps';

test('Budget, after probing the demo, says what the models lose, and what to change', async ({
  launched: { page },
}) => {
  await probeDemo(page);
  const first = figure(page, 'Findings').getByRole('button').first();
  await expect(first).toContainText(/Result cut.*list_shipments.*Claude Code.*Return less at a time/);
  await expect(first).toBeInViewport({ ratio: 1 });
});

test('Budget shows the listing before any call, and findings that lead to their frames', async ({
  launched: { page },
}) => {
  await launchCommand(page, fixtureServer('wasteful'));
  await openTool(page, 'clock');
  await openTab(page, 'Budget');
  const listing = figure(page, 'Where the declared bytes go');
  await expect(listing).toContainText('Every answer comes from the same small warehouse.');
  await expect(figure(page, 'Findings').getByRole('button')).toHaveText([/^Repeated in the list/]);

  await listing.getByRole('button', { name: /^broken/ }).click();
  await page.getByRole('button', { name: 'Call', exact: true }).click();
  await openTab(page, 'Budget');
  await figure(page, 'Findings')
    .getByRole('button', { name: /Breaks schema.*must be number/ })
    .click();
  await expect(
    page.getByRole('listbox', { name: 'Frames' }).getByRole('option', { selected: true }),
  ).toContainText('broken');
});
