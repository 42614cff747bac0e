import { serveMcp } from '../support/http-server';
import { fixtureServer } from '../support/paths';
import { leaksUnder, planted } from '../support/planted-secrets';
import { expect, launchApp, test } from './app';
import { callTool, figure, launchCommand } from './steps';

const ask = (page, name, input = {}) =>
  page.evaluate(([name, input]) => window.weighbridge[name](input), [name, input]);

test("secrets typed into the window reach neither the saved servers nor the app's profile", async () => {
  const server = await serveMcp({ token: planted('header') });
  try {
    const { page, home, userHome, close } = await launchApp();
    await launchCommand(page, fixtureServer('leaky', '--api-key', planted('argv')), {
      Environment: `SERVICE_TOKEN=${planted('env')}`,
    });
    await callTool(page, 'get_account', { password: planted('argument') });
    await expect(figure(page, 'Delivered')).toContainText('1 result');

    await page.getByRole('button', { name: 'Launch a server' }).click();
    await page.getByRole('textbox', { name: 'Command' }).fill(`${server.url}?api_key=${planted('url')}`);
    await page.getByRole('textbox', { name: 'Headers' }).fill(`Authorization: Bearer ${planted('header')}`);
    const { hasKeyring } = await ask(page, 'getAppInfo');
    await expect(page.getByText('This system has no keyring')).toHaveCount(hasKeyring ? 0 : 1);
    await page.getByRole('button', { name: 'Connect', exact: true }).click();
    await callTool(page, 'repeat', { text: planted('header'), times: 2 });
    await expect(figure(page, 'Delivered')).toContainText('1 result');

    const { id, session } = (await ask(page, 'listConnections')).at(-1);
    expect((await ask(page, 'previewReplay', { session })).original.spec.url).toContain('api_key=***');
    await ask(page, 'restartServer', { connection: id });
    await expect.poll(async () => (await ask(page, 'listConnections')).at(-1).phase).toBe('ready');
    await close();
    expect(leaksUnder(userHome)).toEqual([]);

    const again = await launchApp({ home });
    expect(await ask(again.page, 'listSavedServers')).toMatchObject([
      { name: 'leaky.mjs', secretsMissing: !hasKeyring },
      { name: `127.0.0.1:${server.port}/mcp`, secretsMissing: !hasKeyring },
    ]);
  } finally {
    await server.close();
  }
});
