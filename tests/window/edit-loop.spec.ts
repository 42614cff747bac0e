import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatCommandLine } from '../../shared/servers/command-line';
import { writeServer } from '../support/editable-server';
import { answerOpenDialog, clickMenu, expect, launchApp, scratchFolder, test } from './app';
import { callTool, figure, launchCommand, sessionItems } from './steps';

const button = (page, name) => page.getByRole('main').getByRole('button', { name, exact: true });

/** Synthetic keys do not reach a native menu, so this runs the item that the key is bound to. */
const pressRestartKey = (app) =>
  app.evaluate(({ Menu }) => {
    const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu.items);
    items.find(({ accelerator }) => accelerator === 'CmdOrCtrl+R').click();
  });

async function allow(page, name) {
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('checkbox')).not.toBeChecked();
  await expect(dialog.getByRole('button', { name })).toBeDisabled();
  await dialog.getByRole('checkbox').check();
  await dialog.getByRole('button', { name }).click();
}

async function called(calls) {
  const folder = scratchFolder();
  const launched = await launchApp();
  const { page } = launched;
  const command = writeServer(folder);
  await launchCommand(page, command, {
    Name: 'pages',
    Environment: 'PAGES_MODE=thorough',
    'Working folder': folder,
  });
  for (const [index, [tool, args]] of calls.entries()) {
    await callTool(page, tool, args);
    await expect(figure(page, 'Delivered')).toContainText(`${index + 1} result`);
  }
  return { ...launched, folder, command, notes: () => readFileSync(join(folder, 'notes.txt'), 'utf8') };
}

test('one key after an edit shows exactly what changed', async () => {
  const { app, page, folder } = await called([
    ['get_setting', {}],
    ['read_page', { page: 2 }],
    ['read_page', { page: 1 }],
  ]);
  const editor = await page.getByRole('textbox', { name: 'Arguments' }).elementHandle();
  writeServer(folder, { description: 'Reads one whole page.', extraTool: 'list_pages', scale: 3 });
  await pressRestartKey(app);

  const change = figure(page, 'Change');
  await expect(change).toContainText('1 call grew, 1 tool added, 1 tool changed');
  await expect(change).toContainText('3 paired calls +2.00 kB');
  await expect(sessionItems(page).first()).toContainText(/live.*3 changes/);
  // The very same element: the view was never emptied.
  expect(await editor.evaluate((node) => node.isConnected && node.textContent)).toBe('{"page":1}');

  await change.getByRole('button', { name: '1 call grew' }).click();
  const findings = page.getByRole('list', { name: 'Findings' }).getByRole('listitem');
  await expect(findings).toHaveCount(3);
  for (const text of [/read_page grew/, /list_pages/, /read_page.*description/])
    await expect(findings.filter({ hasText: text })).toHaveCount(1);

  writeServer(folder, { description: 'Reads one whole page.', extraTool: 'list_pages' });
  await pressRestartKey(app);
  await expect(findings).toHaveText([/read_page shrank/]);
});

test('different arguments alone raise no finding', async () => {
  const { app, page } = await called([['read_page', { page: 1 }]]);
  await pressRestartKey(app);
  await expect(figure(page, 'Change')).toContainText('1 paired call no change');
  await callTool(page, 'read_page', { page: 50 });
  await expect(figure(page, 'Delivered')).toContainText('2 result');
  await button(page, 'Compare').click();
  await expect(page.getByText('{"page":50}')).toBeAttached();
  await expect(page.getByRole('list', { name: 'Findings' })).toHaveCount(0);
});

test('a failed start loses no calls, masked ones included, and a pin holds', async () => {
  const { page, folder } = await called([['read_page', { page: 1, password: 'hunter2hunter2' }]]);
  writeServer(folder, { broken: true });
  await button(page, 'Restart').click();
  await expect(page.getByText('The end of stderr')).toBeVisible();
  writeServer(folder, { scale: 2 });
  await button(page, 'Restart').click();
  const change = figure(page, 'Change');
  await expect(change).toContainText('1 paired call +1.00 kB');

  await change.getByRole('button', { name: 'Pin that run' }).click();
  writeServer(folder, { scale: 5 });
  await button(page, 'Restart').click();
  await expect(change).toContainText(/pinned run.*\+4\.00 kB/);
});

test('a call that was never sent is not repeated', async () => {
  const { page } = await called([['read_page', {}]]);
  const count = await page.evaluate(async ({ weighbridge } = window) => {
    const [{ id: connection }] = await weighbridge.listConnections({});
    await weighbridge.stopServer({ connection });
    await weighbridge.callTool({ connection, tool: 'read_page', argumentsJson: '{}' }).catch(() => undefined);
    return (await weighbridge.listConnections({}))[0].callsToRepeat;
  });
  expect(count).toBe(1);
});

test('a write waits for consent, which is remembered until it is withdrawn', async () => {
  const { page, notes } = await called([
    ['save_note', { text: 'a' }],
    ['read_page', {}],
  ]);
  const dialog = page.getByRole('dialog');
  await button(page, 'Restart').click();
  await expect(dialog).toContainText('{"text":"a"}');
  await dialog.getByRole('button', { name: 'Skip these' }).click();
  await expect(figure(page, 'Change')).toContainText('1 of 2 calls');
  expect(notes()).toBe('a\n');

  await button(page, 'Restart').click();
  await allow(page, 'Allow only this time');
  await expect.poll(notes).toBe('a\n'.repeat(2));
  await button(page, 'Restart').click();
  await allow(page, 'Always allow');
  await expect.poll(notes).toBe('a\n'.repeat(3));
  await button(page, 'Restart').click();
  await expect.poll(notes).toBe('a\n'.repeat(4));

  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Withdraw consent for save_note' }).click();
  await expect(async () => {
    const settings = await page.evaluate(() => window.weighbridge.getSettings({}));
    expect(settings).toMatchObject([{ consents: [] }]);
  }).toPass();
  await button(page, 'Restart').click();
  await expect(dialog).toContainText('save_note');
  expect(notes()).toBe('a\n'.repeat(4));
});

test('staging and production share no saved entry, saved call or consent', async () => {
  const { page } = await launchApp();
  const folder = scratchFolder();
  const launch = async (command) => {
    await launchCommand(page, command);
    await callTool(page, 'save_note', { text: 'a' });
    await expect(figure(page, 'Delivered')).toContainText('1 result');
  };
  const menuOf = async (name) => {
    await button(page, name).click();
    await expect(page.getByRole('menuitem').first()).toBeVisible();
    return page.getByRole('menuitem');
  };
  await launch([...writeServer(folder), '--staging']);
  await (await menuOf('Saved calls')).click();
  await button(page, 'Restart').click();
  await allow(page, 'Always allow');
  await expect.poll(() => readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('a\na\n');

  await launch([...writeServer(folder), '--live']);
  await expect(await menuOf('Saved calls')).toHaveText(['Save this call for Probe']);
  await page.keyboard.press('Escape');
  const consentOf = (index) =>
    page.evaluate(async (at) => {
      const { session } = (await window.weighbridge.listConnections({}))[at];
      return window.weighbridge.getConsent({ session });
    }, index);
  expect([await consentOf(0), await consentOf(1)]).toEqual([['save_note'], []]);
  await button(page, 'Restart').click();
  await expect(page.getByRole('dialog')).toContainText('--live');
  await page.getByRole('button', { name: 'Skip these' }).click();

  await launch(writeServer(scratchFolder()));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('server.mjs (3)');
  await expect(page.getByRole('list', { name: 'Saved servers' }).getByRole('listitem')).toHaveCount(3);
});

test('replays a past session, and never runs or trusts what a file says', async () => {
  const { home, close, folder, command, notes } = await called([
    ['get_setting', {}],
    ['save_note', { text: 'a' }],
  ]);
  const path = join(home, 'sessions', readdirSync(join(home, 'sessions'))[0]);
  await close();
  const { app, page } = await launchApp({ home });
  const dialog = page.getByRole('dialog');
  await sessionItems(page).click();
  await button(page, 'Replay').click();
  await expect(dialog).toContainText(formatCommandLine(command));
  await dialog.getByRole('button', { name: 'Replay 2 calls' }).click();
  await allow(page, 'Always allow');
  await expect(figure(page, 'Change')).toContainText(/original run.*2 paired calls no change/);

  copyFileSync(path, join(folder, 'copy.wbrec'));
  await answerOpenDialog(app, join(folder, 'copy.wbrec'));
  await clickMenu(app, 'open-file');
  await button(page, 'Replay').click();
  await expect(dialog.getByRole('textbox', { name: 'Command' })).toHaveValue('');
  await expect(dialog.getByRole('option')).toHaveText(['Saved: pages', 'Another command or URL']);
  await dialog.getByRole('combobox').selectOption('Saved: pages');
  await dialog.getByRole('button', { name: 'Replay 2 calls' }).click();
  await dialog.getByRole('button', { name: 'Skip these' }).click();
  await expect(figure(page, 'Change')).toContainText('1 of 2 calls no change');
  expect(notes()).toBe('a\na\n');
});
