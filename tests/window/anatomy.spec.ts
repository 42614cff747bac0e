import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { officialServer } from '../support/paths';
import { answerSaveDialog, expect, scratchFolder, test } from './app';
import { expectAccessible } from './axe';
import { callTool, figure, launchCommand } from './steps';

test('a 1 MB file read through server-filesystem is about half a repeat', async ({
  launched: { app, page },
}) => {
  const folder = scratchFolder();
  const [path, saved] = [join(folder, 'large.txt'), join(folder, 'frame.json')];
  const text = `${'The lorry left the depot at dawn. '.repeat(3).slice(0, 99)}\n`.repeat(10_000);
  writeFileSync(path, text);
  await launchCommand(page, officialServer('filesystem', folder));
  await expect(figure(page, 'Declared')).toContainText(/≈[\d,]+ tokens/);
  await callTool(page, 'read_text_file', { path });

  const result = figure(page, 'Call result');
  await expect(result).toContainText('About half of this reply is a repeat');
  await expect(result.getByText(/^≈[\d,]+ tokens$/).first()).toHaveAccessibleDescription(
    /o200k_base, sampled/,
  );
  await result.getByRole('button', { name: 'Anatomy' }).click();

  const frame = figure(page, 'Frame');
  await expect(frame.locator('header')).toContainText('About half of this reply is a repeat');
  await expect(frame.getByRole('row', { name: /^Text/ })).toContainText('1,000,000 B');
  await expect(frame.getByRole('row', { name: /^Escaping/ })).toContainText('10,000 B');
  await expectAccessible(page, 'Anatomy');

  // This place lies a megabyte beyond the preview.
  const listed = frame.getByRole('button', { name: /^structuredContent\.content/ });
  await listed.press('Enter');
  await expect(frame.locator('mark')).toContainText(/^"content":"The lorry/);
  await expect(frame.locator('mark')).toBeInViewport();
  await page.keyboard.press('Escape');
  await expect(listed).toBeFocused();
  await frame.locator('.path-tile[data-part=text]').click();
  await expect(frame.locator('mark')).toContainText(/^"text":"The lorry/);

  await frame.getByRole('tab', { name: 'Raw' }).click();
  await answerSaveDialog(app, saved);
  await frame.getByRole('button', { name: 'Save all' }).click();
  await expect(page.getByText('Frame saved to')).toBeVisible();
  const bytes = readFileSync(saved);
  expect(JSON.parse(bytes.toString()).result.structuredContent.content).toBe(text);
  await expect(frame.locator('header')).toContainText(`${bytes.length.toLocaleString('en-US')} B`);
  await frame.getByRole('button', { name: 'Copy the frame' }).click();
  await expect(page.getByText('Copied')).toBeVisible();
  expect(await app.evaluate(({ clipboard }) => clipboard.readText())).toBe(bytes.toString());

  await frame.getByRole('button', { name: 'Edit and send again' }).click();
  await expect(page.getByRole('textbox', { name: 'Arguments' })).toContainText('large.txt');
});
