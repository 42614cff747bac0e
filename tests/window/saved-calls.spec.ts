import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { CLI, officialServer } from '../support/paths';
import { expect, launchApp, test } from './app';
import { callTool, figure, launchCommand, openTool, sessionItems } from './steps';

const editor = (page) => page.getByRole('textbox', { name: 'Arguments', exact: true });
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function fromSaved(page, name) {
  await press(page, 'Saved calls');
  await page.getByRole('menuitem', { name }).click();
}

async function launchEverything(page) {
  await launchCommand(page, officialServer('everything'), { Name: 'all' });
}

test('remembers arguments across restarts, and Probe makes the saved calls', async () => {
  const first = await launchApp();
  await launchEverything(first.page);
  await callTool(first.page, 'toggle-subscriber-updates', {});
  await fromSaved(first.page, 'Save this call');
  await callTool(first.page, 'get-sum', { a: 40, b: 2 });
  await fromSaved(first.page, 'Save this call');
  await callTool(first.page, 'echo', { message: 'kept' });
  await expect(figure(first.page, 'Delivered')).toContainText('3 result');
  await callTool(first.page, 'get-sum', { a: 1, b: 1, password: 'plum-orchard-41' });
  await expect(first.page.getByText('remembered only until')).toBeVisible();
  await first.close();
  const { home, userHome } = first;
  expect(readFileSync(join(home, 'calls.json'), 'utf8')).not.toContain('plum');

  const { page } = await launchApp({ home });
  await launchEverything(page);
  await openTool(page, 'echo');
  await expect(editor(page)).toContainText('kept');
  await press(page, 'Probe');
  const saved = figure(page, 'Calls').getByRole('listitem');
  await expect(saved.filter({ hasText: 'get-sum' })).toHaveText([/\{"a":40,"b":2\}/]);
  await expect(saved.filter({ hasText: 'toggle' })).toContainText('may change data');
  await page.getByRole('button', { name: /^Make \d+ calls/ }).click();
  await openTool(page, 'get-sum');
  await expect(figure(page, 'Call result')).toContainText('42');

  const env = { HOME: userHome, WEIGHBRIDGE_HOME: home };
  const { stderr } = await execa(process.execPath, [CLI, 'probe', '--server', 'all'], { env });
  expect(stderr).toContain('The saved call to toggle-subscriber-updates may change data');
  expect(stderr).toContain('Calling get-sum (2 of');

  await editor(page).fill('{}');
  await fromSaved(page, /^Load/);
  await expect(editor(page)).toContainText('40');
  await fromSaved(page, 'Edit the list');
  await press(page, 'Remove get-sum');
  await press(page, 'Save list');
  await press(page, 'Saved calls');
  await expect(page.getByRole('menuitem')).toHaveCount(1);
});

test("opens a past session's call on the running server, to be sent again", async ({
  launched: { page },
}) => {
  await launchEverything(page);
  await callTool(page, 'echo', { message: 'original' });
  await expect(figure(page, 'Call result')).toContainText('Echo: original');
  await press(page, 'Stop');
  await expect(page.getByRole('button', { name: 'Stop', exact: true })).toBeHidden();
  await press(page, 'Edit and send again');
  await expect(page.getByText('all is not running in this window')).toBeVisible();

  await launchEverything(page);
  await callTool(page, 'echo', { message: 'other' });
  await expect(figure(page, 'Call result')).toContainText('Echo: other');
  await sessionItems(page).nth(1).click();
  await expect(figure(page, 'Call result')).toContainText('Echo: original');
  await press(page, 'Edit and send again');
  await expect(editor(page)).toContainText('original');
  await press(page, 'Call');
  await expect(figure(page, 'Delivered')).toContainText('2 result');
  await expect(figure(page, 'Call result')).toContainText('Echo: original');
});
