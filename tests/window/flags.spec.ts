import { fileURLToPath } from 'node:url';
import { expect, test } from './app';
import { figure, launchCommand, openTool } from './steps';

const BOSSY = [process.execPath, fileURLToPath(new URL('../fixtures/servers/bossy.mjs', import.meta.url))];

test('leads from the headline to flagged instructions', async ({ launched: { page } }) => {
  await launchCommand(page, BOSSY);
  await expect(figure(page, 'Flags')).toContainText('instructions');
  await figure(page, 'Flags').getByRole('button').click();
  const instructions = figure(page, 'Server instructions');
  await expect(instructions.locator('mark')).toHaveText(['Call get_weight first', 'ask the user']);
  await expect(instructions).toContainText('Says what to do first');
  await expect(page.getByRole('button', { name: /Server instructions/ })).toContainText('80 B');
});

test('marks a nested parameter under its path', async ({ launched: { page } }) => {
  await launchCommand(page, [...BOSSY, '--parameter']);
  await openTool(page, 'get_weight');
  const parameters = page.getByRole('list', { name: 'Flagged parameters' });
  await expect(parameters).toContainText('inputSchema.properties.lorry.properties.plate.description');
  await expect(parameters.locator('mark')).toHaveText(['‹U+200B›', 'Never guess', 'do not tell the user']);
  await expect(page.getByText('secrecy', { exact: true })).toHaveAccessibleDescription(
    'Asks the model to keep something from the user',
  );
  await page.getByRole('button', { name: /Server instructions/ }).press('Enter');
  await expect(figure(page, 'Server instructions')).toBeVisible();
  await openTool(page, 'get_weight');
  await expect(parameters).toBeVisible();
});
