import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { officialServer } from '../support/paths';
import { answerSaveDialog, clickMenu, expect, scratchFolder, test } from './app';
import { expectAccessible } from './axe';
import { figure, launchCommand } from './steps';

test('typed and suggested values weigh a server, and the edited list is what Restart and a gate get', async ({
  launched: { app, page },
}) => {
  const { keyboard } = page;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const box = (name) => page.getByRole('checkbox', { name, exact: true });
  const count = page.getByRole('dialog').getByRole('status');
  const folder = scratchFolder();
  writeFileSync(join(folder, 'notes.txt'), 'A line of notes.\n'.repeat(500));
  await launchCommand(page, officialServer('filesystem', folder));

  await test.step('Enter, straight after typing, uses all that was typed', async () => {
    await button('Probe').click();
    await expect(page.getByRole('combobox', { name: 'path a folder, for 5 tools' })).toBeFocused();
    await expect(count).toHaveText('Weighs 1 of 14 tools');
    await expect(page.getByText('"write" is a write word')).toBeHidden();
    await keyboard.insertText(folder);
    await expect(count).toHaveText('Weighs 9 of 14 tools');
    await keyboard.press('Tab');
    await keyboard.press('Tab');
    await keyboard.type('*.txt\n');
    await expect(figure(page, 'Coverage')).toContainText('7 of 14 weighed');
  });

  await test.step('the tools that failed take a value from the results', async () => {
    await button('Weigh 3 more…').click();
    await expect(page.getByRole('combobox', { name: 'path for 3 tools that failed' })).toBeFocused();
    await page.getByRole('option', { name: /notes\.txt result of search_files/ }).waitFor();
    await expectAccessible(page, 'The probe’s values');
    await keyboard.press('ArrowDown');
    await keyboard.press('Enter');
    await expect(figure(page, 'Coverage')).toHaveText('10 of 14 weighed');
    await expect(figure(page, 'Tool').getByRole('heading').first()).toHaveText('read_media_file');
  });

  await test.step('edits the list', async () => {
    await button('Probe').click();
    await box('All calls').click();
    await box('read_file').check();
    await box('read_text_file').check();
    await keyboard.press('Alt+ArrowUp');
    await expect(box('read_text_file')).toBeFocused();
    await page.getByText(/\d optional values/).click();
    await page.getByRole('combobox', { name: 'tail fills 2 tools' }).fill('2');
    await expect(figure(page, 'Calls')).toContainText('"tail":2');
    await button('Edit read_file').click();
    const json = page.getByRole('textbox', { name: 'Arguments of read_file' });
    await json.fill('{"path":');
    await expect(button('Save list')).toBeDisabled();
    await json.fill('{"path":"notes.txt","head":1}');
    await keyboard.press('Escape');
    await page.getByLabel('Add a call').selectOption('write_file');
    await expect(box('write_file')).not.toBeChecked();
    await box('write_file').check();
    await expect(count).toHaveText('Weighs 3 of 14 tools · 1 call may not be safe');
    await button('Remove write_file').click();
    await button('Save list').click();
  });

  await button('Restart').click();
  await expect(figure(page, 'Coverage')).toContainText('2 of 14 weighed');
  const gate = join(scratchFolder(), 'gate.json');
  await answerSaveDialog(app, gate);
  await clickMenu(app, 'export-gate');
  await expect(page.getByRole('dialog')).toContainText('Saved gate.json');
  expect(JSON.parse(readFileSync(gate, 'utf8')).calls).toMatchObject([
    { tool: 'read_text_file', arguments: { tail: 2 } },
    { tool: 'read_file', arguments: { path: 'notes.txt', head: 1 } },
  ]);
});
