import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '../support/paths';
import { expect, launchApp, scratchFolder, test } from './app';
import { expectAccessible } from './axe';
import { sessionItems } from './steps';

test('after a move, one click makes a watched server record again', async () => {
  test.skip(process.platform === 'win32', 'There, the command line wraps without the launcher.');
  const [userHome, oldInstall] = [scratchFolder(), scratchFolder()];
  const home = join(userHome, '.weighbridge');
  const config = join(userHome, '.gemini/settings.json');
  mkdirSync(dirname(config));
  writeFileSync(config, JSON.stringify({ mcpServers: { echo: { command: '/bin/cat' } } }));
  for (const name of ['dist', 'package.json'])
    cpSync(join(ROOT, name), join(oldInstall, name), { recursive: true });
  spawnSync(
    process.execPath,
    [join(oldInstall, 'dist/cli.cjs'), 'hosts', 'wrap', '--apply', '--config', config],
    {
      env: { HOME: userHome },
    },
  );
  rmSync(oldInstall, { recursive: true });

  const { page } = await launchApp({ home, env: { HOME: userHome } });
  const offer = page.getByRole('alert').filter({ hasText: 'Weighbridge has moved' });
  await expect(offer).toBeVisible();
  await expectAccessible(page, 'the offer to repair');
  await offer.getByRole('button', { name: 'Repair' }).click();
  await expect(offer).toBeHidden();

  const { command, args } = JSON.parse(readFileSync(config, 'utf8')).mcpServers.echo;
  const input = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}\n';
  expect(spawnSync(command, args, { env: {}, input, encoding: 'utf8' }).stdout).toBe(input);
  await expect(sessionItems(page).filter({ hasText: 'echo' })).toHaveCount(1);
});
