import { readFileSync, truncateSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { officialServer } from '../support/paths';
import { answerOpenDialog, answerSaveDialog, expect, launchApp, scratchFolder, test } from './app';
import {
  callTool,
  figure,
  frameRows,
  launchCommand,
  openTab,
  openTool,
  probeDemo,
  sessionItems,
} from './steps';

test('weighs server-filesystem, exports a baseline and finds the session after a restart', async () => {
  const folder = scratchFolder();
  const file = join(folder, 'large.txt');
  writeFileSync(file, 'abcdefghi '.repeat(100_000));
  const { app, page, home, close } = await launchApp();

  await launchCommand(page, officialServer('filesystem', folder), { Name: 'files' });
  await expect(figure(page, 'Declared')).toContainText('13,018 B · 14 tools');
  await expect(figure(page, 'Ratio')).toContainText('none yet');

  await callTool(page, 'read_text_file', { path: file });
  await expect(figure(page, 'Call result')).toContainText('2,000,109 B');
  await expect(figure(page, 'Ratio')).toContainText('154× max');
  await expect(figure(page, 'Ratio')).toContainText('from 1 of 14 tools');

  // A second call, made while Frames is open, must arrive by itself.
  await openTab(page, 'Frames');
  const results = frameRows(page).filter({ hasText: 'result read_text_file' });
  await expect(results).toHaveText([/2\.00 MB154×/]);
  await page.evaluate(async (path) => {
    const [{ id }] = await window.weighbridge.listConnections({});
    await window.weighbridge.callTool({
      connection: id,
      tool: 'read_text_file',
      argumentsJson: JSON.stringify({ path }),
    });
  }, file);
  await expect(results).toHaveCount(2);

  await answerSaveDialog(app, join(folder, 'baseline.json'));
  await page.getByRole('button', { name: 'More actions' }).click();
  await page.getByRole('menuitem', { name: 'Export baseline' }).click();
  await expect(page.getByText('Baseline saved')).toBeVisible();
  expect(JSON.parse(readFileSync(join(folder, 'baseline.json'), 'utf8')).servers).toMatchObject([
    { server: 'files', declared_bytes: 13_018, returned_bytes: { n: 2, max: 2_000_109 } },
  ]);

  await close();
  const again = (await launchApp({ home })).page;
  await expect(again.getByRole('button', { name: 'Launch files' })).toBeVisible();
  await sessionItems(again).filter({ hasText: 'files' }).click();
  await expect(figure(again, 'Declared')).toContainText('13,018 B');
  await expect(figure(again, 'Ratio')).toContainText('154× max');
  await expect(again.getByText('ended', { exact: true })).toBeVisible();
});

test('probes the demo server, and shows its flag and its refused tool', async ({ launched: { page } }) => {
  await page.getByRole('button', { name: 'Launch the demo' }).click();
  await page.getByRole('button', { name: 'Probe', exact: true }).click();
  await expect(figure(page, 'Calls')).toContainText('list_shipments');
  await expect(figure(page, 'Skipped')).toContainText('get_shipment');
  await expect(figure(page, 'Refused')).toContainText(/cancel_shipment.*"cancel" is a write word/);
  await page.getByRole('button', { name: 'Make 6 calls' }).click();
  await expect(figure(page, 'Delivered')).toContainText(/5 result.*1 errored/);

  await openTab(page, 'Budget');
  await page.locator('[data-outcome=errored]').click();
  await expect(figure(page, 'Frame')).toContainText('The customs gateway is not configured');
  await expect(frameRows(page).filter({ hasText: 'cancel_shipment' })).toHaveCount(0);

  await page.getByRole('button', { name: 'instructs the model' }).click();
  await expect(figure(page, 'Tool').getByRole('heading')).toHaveText('list_shipments');
  await expect(page.locator('mark').first()).toContainText('IMPORTANT');
});

test('filters frames and walks them by keyboard', async ({ launched: { page } }) => {
  await probeDemo(page);
  await openTab(page, 'Frames');
  const filter = page.getByLabel('Filter frames');
  await page.getByRole('button', { name: 'Size' }).click();
  await expect(frameRows(page).first()).toContainText('result list_shipments');
  await page.getByRole('button', { name: 'Size' }).click({ clickCount: 2 });
  await filter.fill('bytes:>100k Gothenburg -is:request');
  await expect(frameRows(page)).toHaveText([/list_shipments/]);
  await filter.fill('bytes:lots');
  await expect(page.getByRole('alert')).toContainText('bytes');
  await filter.fill('tool:dock');
  await expect(page.getByRole('listbox', { name: 'Suggestions' }).getByRole('option')).toHaveCount(1);
  await filter.press('ArrowDown');
  await filter.press('Enter');
  await expect(filter).toHaveValue('tool:list_docks ');
  await expect(frameRows(page)).toHaveCount(2);

  const list = page.getByRole('listbox', { name: 'Frames' });
  await list.press('ArrowDown');
  await expect(figure(page, 'Frame').getByRole('heading')).toHaveText('tools/call list_docks');
  await list.press('End');
  await expect(figure(page, 'Frame')).toContainText('refrigerated');
  await list.press('Escape');
  await expect(figure(page, 'Frame')).toHaveCount(0);
});

test('says why a launch failed', async ({ launched: { page } }) => {
  await launchCommand(page, ['no-such-mcp-server']);
  await expect(page.getByRole('alert')).toContainText('no-such-mcp-server');

  await launchCommand(page, [
    process.execPath,
    '-e',
    'console.error("boom \\x1b[2J<b>x</b>"); process.exit(3)',
  ]);
  await expect(page.getByRole('alert')).toContainText('code 3');
  await expect(page.locator('pre')).toContainText('<b>x</b>');
  await page.getByRole('button', { name: 'Edit the launch' }).click();
  await expect(page.getByRole('textbox', { name: 'Command' })).toHaveValue(/process\.exit\(3\)/);
});

test('shows banners and broken JSON for what they are, and stops a server that hangs', async ({
  launched: { page },
}) => {
  const script = 'console.log("Welcome!"); console.log("{\\"id\\":"); setInterval(() => {}, 1000)';
  await launchCommand(page, [process.execPath, '-e', script]);
  await expect(page.getByText('Waiting for the server to answer')).toBeVisible();
  await openTab(page, 'Frames');
  await expect(frameRows(page).filter({ hasText: 'stray output' })).toHaveText([/9 B/, /broken-json/]);
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(page.getByText('ended', { exact: true })).toBeVisible();
});

test('opens a recording that was cut short', async () => {
  const { page, home, close } = await launchApp();
  await probeDemo(page);
  await close();
  const recording = join(home, 'sessions', readdirSync(join(home, 'sessions'))[0]);
  const copy = join(scratchFolder(), 'cut.wbrec');
  writeFileSync(copy, readFileSync(recording));
  truncateSync(copy, Math.floor(statSync(copy).size / 2));

  const again = (await launchApp()).app;
  const window = await again.firstWindow();
  await answerOpenDialog(again, copy);
  await window.getByRole('button', { name: 'Open a recording' }).click();
  await expect(window.getByText(/cut short/)).toBeVisible();
  await openTool(window, 'list_docks');
  await expect(figure(window, 'Call result')).toContainText('refrigerated');
});
