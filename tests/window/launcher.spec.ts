import { execa } from 'execa';
import { serveMcp } from '../support/http-server';
import { CLI, officialServer } from '../support/paths';
import { expect, scratchFolder, test } from './app';
import { figure, frameRows } from './steps';

test('launches a server from a pasted snippet, and says where a broken one goes wrong', async ({
  launched: { page },
}) => {
  const [command, ...args] = officialServer('memory');
  const box = page.getByRole('textbox', { name: 'Command' });
  await box.fill('{\n "mcpServers": { "a": { "command" "node" } } }');
  await expect(page.getByRole('alert')).toContainText('line 2');

  await box.fill(`"notes": ${JSON.stringify({ command, args })}, // from a README`);
  await page
    .getByRole('list', { name: 'Servers in the snippet' })
    .getByRole('button', { name: 'Launch notes' })
    .click();
  await expect(figure(page, 'Declared')).toContainText('10,795 B');
});

test('says that secrets cannot be saved without a keyring', async ({ launched: { page } }) => {
  const { hasKeyring } = await page.evaluate(() => window.weighbridge.getAppInfo({}));
  test.skip(hasKeyring, 'This desktop has a keyring.');
  await page.getByRole('textbox', { name: 'Command' }).fill('node server.js');
  await expect(page.getByText('no keyring')).toHaveCount(0);
  await page.getByRole('textbox', { name: 'Environment' }).fill('API_KEY=canary-12345');
  await expect(page.getByText('no keyring')).toBeVisible();
});

test('connects to a URL with a header, explains a 401, and proxies it for a host', async ({
  launched: { page },
}) => {
  const server = await serveMcp({ token: 'canary-secret-1' });
  const authorization = 'Authorization: Bearer canary-secret-1';
  const enterUrl = async () => {
    await page.getByRole('button', { name: 'Launch a server' }).click();
    await page.getByRole('textbox', { name: 'Command' }).fill(server.url);
  };
  try {
    await enterUrl();
    await page.getByRole('button', { name: 'Connect' }).click();
    await expect(figure(page, 'Sign-in')).toContainText('401');
    await page.getByRole('button', { name: 'Edit the launch' }).click();
    await page.getByRole('textbox', { name: 'Headers' }).fill(authorization);
    await page.getByRole('button', { name: 'Connect' }).click();
    await expect(figure(page, 'Declared')).toContainText('1 tool');

    await enterUrl();
    await page.getByRole('button', { name: 'Proxy for a host' }).click();
    await page.getByRole('button', { name: 'Start the proxy' }).click();
    const url = await figure(page, 'Proxy').locator('code').textContent();
    await execa(
      process.execPath,
      [CLI, 'probe', '--url', url, '--header', authorization, '--call', 'repeat={"text":"ab","times":500}'],
      {
        env: { WEIGHBRIDGE_HOME: scratchFolder() },
      },
    );
    await expect(frameRows(page).filter({ hasText: 'result repeat' })).toHaveCount(1);
    await page.getByRole('button', { name: 'Stop the proxy' }).click();
    await expect(page.getByText('ended', { exact: true })).toBeVisible();
  } finally {
    await server.close();
  }
});
