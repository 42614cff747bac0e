import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { CLI, ROOT } from '../support/paths';
import { expect, scratchFolder, test } from './app';
import { figure } from './steps';

test('an author pastes, probes, fixes, saves, sees the saving at the model and exports a gate that runs', async ({
  launched: { app, page, home, userHome },
}) => {
  const project = join(scratchFolder(), 'files');
  cpSync(join(ROOT, 'node_modules/@modelcontextprotocol/server-filesystem'), project, { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(project, '../node_modules'));
  const [script, data] = [join(project, 'dist/index.js'), join(project, 'data')];
  mkdirSync(data);
  for (let nth = 0; nth < 400; nth++) writeFileSync(join(data, `note-${nth}.txt`), 'A note.');
  const { keyboard } = page;
  const button = (name) => page.getByRole('button', { name, exact: true });

  await expect(page.getByRole('textbox', { name: /^Command/ })).toBeFocused();
  await keyboard.insertText(
    JSON.stringify({ mcpServers: { files: { command: 'node', args: [script, data] } } }),
  );
  await keyboard.press('Enter');

  await test.step('one dialog weighs every allowed tool, from keys that do not wait for it', async () => {
    await button('Probe').click();
    for (const value of ['.', 'note-1.txt']) {
      await keyboard.insertText(value);
      await keyboard.press('Tab');
    }
    await keyboard.insertText('*-1.txt');
    await expect(button('Make 10 calls')).toBeVisible();
    await keyboard.press('Escape');
    await expect(page.getByRole('alert')).toContainText('Your edits are not saved');
    await keyboard.press('Enter');
    await expect(figure(page, 'Coverage')).toHaveText('10 of 14 weighed');
    await expect(figure(page, 'Tool').getByRole('heading').first()).toHaveText('directory_tree');
  });

  await page.getByRole('switch', { name: 'Restart on save' }).click();
  await expect(page.getByText(/Restart on save watches/)).toBeVisible();
  writeFileSync(script, readFileSync(script, 'utf8').replace('treeData, null, 2', 'treeData'));
  await expect(figure(page, 'Change')).toContainText('10 paired calls −');
  await expect(figure(page, 'Tokens at the model')).toContainText(
    /Claude Code −[\d.]+k.*still spilled:Copilot CLI/,
  );
  await expect(figure(page, 'At the model')).toContainText('Claude Code');

  await app.evaluate(({ dialog }) => {
    dialog.showSaveDialog = async (_, { defaultPath }) => ({ canceled: false, filePath: defaultPath });
  });
  await button('More actions').click();
  await page.getByRole('menuitem', { name: 'Export gate file…' }).click();
  const line = 'weighbridge gate weighbridge.gate.json -- node ./dist/index.js ./data';
  await expect(page.getByRole('dialog')).toContainText(line);
  const { stdout } = await execa(process.execPath, [CLI, ...line.split(' ').slice(1)], {
    cwd: project,
    env: { HOME: userHome, WEIGHBRIDGE_HOME: home },
  });
  expect(stdout).toContain('Covers 10 of 10 calls');
});
