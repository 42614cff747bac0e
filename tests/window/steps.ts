import { formatCommandLine } from '../../shared/servers/command-line';
import { expect } from './app';

export const figure = (page, name) => page.getByRole('region', { name, exact: true });

export const openTab = (page, name) =>
  page.getByRole('tablist', { name: 'Session' }).getByRole('tab', { name }).click();

export const frameRows = (page) => page.getByRole('listbox', { name: 'Frames' }).getByRole('option');

export const sessionItems = (page) => page.getByRole('listbox', { name: 'Sessions' }).getByRole('option');

export async function launchCommand(page, command, fields = {}) {
  await page.getByRole('button', { name: 'Launch a server' }).click();
  await page.getByRole('textbox', { name: 'Command' }).fill(formatCommandLine(command));
  for (const [name, value] of Object.entries(fields)) await page.getByRole('textbox', { name }).fill(value);
  await page.getByRole('button', { name: 'Launch', exact: true }).click();
}

export async function openTool(page, name) {
  await openTab(page, 'Tools');
  await page.getByRole('listbox', { name: 'Tools' }).getByText(name, { exact: true }).click();
}

export async function callTool(page, name, args) {
  await openTool(page, name);
  await page.getByRole('textbox', { name: 'Arguments', exact: true }).fill(JSON.stringify(args));
  await page.getByRole('button', { name: 'Call', exact: true }).click();
}

export async function probeDemo(page) {
  await page.getByRole('button', { name: 'Launch the demo' }).click();
  await page.getByRole('button', { name: 'Probe', exact: true }).click();
  await page.getByRole('button', { name: /^Make \d+ calls/ }).click();
  await expect(figure(page, 'Delivered')).toContainText('1 errored');
  await expect(figure(page, 'Tool').getByRole('heading').first()).toHaveText('list_shipments');
  await openTab(page, 'Budget');
}

export async function compareSessions(page, labelA, labelB) {
  await page.getByRole('navigation').getByRole('button', { name: 'Compare', exact: true }).click();
  for (const [side, label] of [
    ['Side A', labelA],
    ['Side B', labelB],
  ]) {
    const option = page.getByLabel(side).getByRole('option', { name: `${label} ·` });
    await page.getByLabel(side).selectOption(await option.first().getAttribute('value'));
  }
}
