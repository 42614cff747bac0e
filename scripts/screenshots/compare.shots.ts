import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { CLI, officialServer, ROOT } from '../../tests/support/paths';
import { launchApp, scratchFolder, test } from '../../tests/window/app';
import { compareSessions } from '../../tests/window/steps';
import { capture } from './capture';

test('two releases of the filesystem server', async () => {
  const [home, folder] = [scratchFolder(), scratchFolder()];
  writeFileSync(join(folder, 'a.txt'), 'hello\n');
  const releases = {
    '2025.8.21': [process.execPath, join(ROOT, 'node_modules/server-filesystem-2025/dist/index.js'), '.'],
    '2026.8.31': officialServer('filesystem', '.'),
  };
  for (const [label, command] of Object.entries(releases)) {
    const probe = ['probe', '--label', label, '--call', 'read_text_file={"path":"a.txt"}', '--', ...command];
    await execa(process.execPath, [CLI, ...probe], {
      cwd: folder,
      env: { HOME: home, WEIGHBRIDGE_HOME: home },
    });
  }
  const { page } = await launchApp({ home });
  await compareSessions(page, ...Object.keys(releases));
  await page.getByRole('list', { name: 'Findings' }).waitFor();
  await capture(page, 'compare');
});
