import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { CLI, officialServer } from '../support/paths';
import { answerSaveDialog, clickMenu, expect, scratchFolder, test } from './app';
import { callTool, figure, launchCommand, openTab } from './steps';

test('ranks a server, and exports a gate file that guards another checkout', async ({ launched }) => {
  const { app, page, home, userHome } = launched;
  const [folder, other] = [scratchFolder(), scratchFolder()];
  const path = join(folder, 'notes.txt');
  await launchCommand(page, officialServer('filesystem', folder));
  await openTab(page, 'Budget');
  await expect(figure(page, 'Among published servers')).toContainText(/13\.0 kB · heavier than \d+ of 82/);

  writeFileSync(path, 'note '.repeat(200));
  await callTool(page, 'read_text_file', { path });
  await callTool(page, 'create_directory', { path: join(folder, 'made') });
  await callTool(page, 'get_file_info', { path, password: 'correct-horse-battery' });
  await expect(figure(page, 'Ratio')).toContainText('from 3 of 14 tools');

  const limited = { tool: 'read_text_file', arguments: { path: '${ROOT}/notes.txt' }, max_result: '9k' };
  const earlier = { weighbridge_gate: 2, max_declared: '20k', calls: [limited] };
  writeFileSync(join(folder, 'gate.json'), JSON.stringify(earlier));
  await answerSaveDialog(app, join(folder, 'gate.json'));
  await clickMenu(app, 'export-gate');
  await expect(figure(page, 'Left out')).toContainText('get_file_info');
  await expect(figure(page, 'May change data on every run')).toContainText('create_directory');
  const text = readFileSync(join(folder, 'gate.json'), 'utf8');
  expect(JSON.parse(text)).toMatchObject({ max_declared: '20k', calls: [limited, {}] });
  expect(JSON.parse(text).calls.map((call) => call.arguments)).toEqual([
    { path: '${ROOT}/notes.txt' },
    { path: '${ROOT}/made' },
  ]);

  writeFileSync(join(other, 'gate.json'), text);
  const gateWith = (notes) => {
    writeFileSync(join(other, 'notes.txt'), 'note '.repeat(notes));
    const args = [CLI, 'gate', 'gate.json', '--', ...officialServer('filesystem', '.')];
    return execa(process.execPath, args, {
      cwd: other,
      reject: false,
      env: { HOME: userHome, WEIGHBRIDGE_HOME: home },
    });
  };
  expect((await gateWith(200)).exitCode).toBe(0);
  expect(await gateWith(600)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/read_text_file.* grew/),
  });
});
