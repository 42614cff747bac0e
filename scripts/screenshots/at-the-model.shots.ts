import { copyFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { ROOT } from '../../tests/support/paths';
import { expect, launchApp, scratchFolder, test } from '../../tests/window/app';
import { callTool, figure, launchCommand } from '../../tests/window/steps';
import { capture } from './capture';

test('the filesystem server reads a large file', async () => {
  const project = scratchFolder();
  copyFileSync(join(ROOT, 'package-lock.json'), join(project, 'package-lock.json'));
  // The header shows the command, which must hold no path of this computer.
  const PATH = [join(ROOT, 'node_modules/.bin'), process.env.PATH].join(delimiter);
  const { page } = await launchApp({ env: { PATH } });
  await launchCommand(page, ['mcp-server-filesystem', '.'], {
    'Working folder': project,
    Name: 'filesystem',
  });
  await callTool(page, 'read_text_file', { path: 'package-lock.json' });
  await page.getByRole('button', { name: 'Fold the tool list' }).click();
  await page.getByRole('listbox', { name: 'Hosts' }).getByRole('option', { name: 'Copilot CLI' }).click();
  await expect(figure(page, 'At the model')).toContainText('saved to a file');
  await page.locator('.model-reads').first().waitFor();
  await capture(page, 'at-the-model');
});
