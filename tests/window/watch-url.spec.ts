import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BROWSER_SCRIPT, serveProtectedMcp } from '../support/authorization-server.mjs';
import { expect, launchApp, scratchFolder, test } from './app';

let mock;
test.beforeEach(
  async () => (mock = await serveProtectedMcp({ clients: { mine: null }, registration: false })),
);
test.afterEach(() => mock.close());

test("a URL entry's switch signs in first, with the entry's own client, and its config comes back", async () => {
  const userHome = scratchFolder();
  const path = join(userHome, '.claude.json');
  const tracker = { type: 'http', url: mock.url, headers: { 'X-Team': 'blue' }, oauth: { clientId: 'mine' } };
  const config = JSON.stringify({ mcpServers: { tracker } }, null, 2);
  writeFileSync(path, config);
  const { page } = await launchApp({
    env: { HOME: userHome, USERPROFILE: userHome, BROWSER: BROWSER_SCRIPT },
  });
  const watch = page.getByRole('switch', { name: 'Watch tracker' });
  const button = (name) => page.getByRole('dialog').getByRole('button', { name, exact: true });

  await watch.click();
  await expect(page.getByRole('dialog')).toContainText('tracker needs a sign-in');
  await expect(button('Write the change')).toBeDisabled();
  await button('Sign in').click();
  await button('Open the browser').click();
  await button('Write the change').click();
  await button('Done').click();
  await expect(watch).toBeChecked();
  expect(JSON.parse(readFileSync(path, 'utf8')).mcpServers.tracker.args).toContain(mock.url);

  await watch.click();
  await button('Write the change').click();
  await button('Done').click();
  await expect(watch).not.toBeChecked();
  expect(readFileSync(path, 'utf8')).toBe(config);
});
