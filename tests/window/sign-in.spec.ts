import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BROWSER_SCRIPT, followAuthorization, serveProtectedMcp } from '../support/authorization-server.mjs';
import { expect, launchApp, scratchFolder, test } from './app';
import { button, openNewCheck } from './check-steps';
import { callTool, figure } from './steps';

const card = (page) => figure(page, 'Sign-in');
const signedIn = (page) => page.locator('main header').getByText('signed in', { exact: true });

async function connect(page, url) {
  await button(page, 'Launch a server').click();
  await page.getByRole('textbox', { name: 'Command' }).fill(url);
  await button(page, 'Connect').click();
}

async function probe(page) {
  await button(page, 'Probe').click();
  await page.getByRole('button', { name: /^Make \d+ call/ }).click();
  await expect(figure(page, 'Delivered')).toContainText(/\d B/);
}

/** Stands in for the system's browser, and gives a function that waits for the next link that it is sent. */
async function catchLinks(app) {
  await app.evaluate(({ shell }) => {
    globalThis.links = [];
    shell.openExternal = async (link) => void globalThis.links.push(link);
  });
  return async () => {
    await expect.poll(() => app.evaluate(() => globalThis.links.length)).toBe(1);
    return app.evaluate(() => globalThis.links.pop());
  };
}

let mock;
test.beforeEach(async () => (mock = await serveProtectedMcp()));
test.afterEach(() => mock.close());

test('a sign-in lasts through a restart of the app, and each fault has its message and a way on', async () => {
  const first = await launchApp({ env: { BROWSER: BROWSER_SCRIPT } });
  await test.step('signs in, and probes', async () => {
    const { page } = first;
    await connect(page, mock.url);
    await expect(card(page)).toContainText('This server wants you to sign in');
    await expect(page.locator('.failure')).toHaveCount(0);
    await button(card(page), 'Sign in').click();
    await expect(page.getByRole('dialog')).toContainText(`Sign in to ${new URL(mock.url).host}/mcp`);
    expect(mock.asked('authorize')).toHaveLength(0);
    await button(page, 'Open the browser').click();
    await expect(signedIn(page)).toBeVisible();
    await probe(page);
    await first.close();
  });

  const userHome = scratchFolder();
  const entries = { mcpServers: { tracker: { type: 'http', url: mock.url } } };
  writeFileSync(join(userHome, '.claude.json'), JSON.stringify(entries));
  const { app, page, home } = await launchApp({ home: first.home, env: { HOME: userHome, BROWSER: '' } });
  const dialog = page.getByRole('dialog');
  const nextLink = await catchLinks(app);
  async function goThroughBrowser(label = 'Open the browser') {
    await button(dialog, label).click();
    await followAuthorization(await nextLink());
  }

  await test.step('probes again with no second sign-in', async () => {
    await connect(page, mock.url);
    await expect(signedIn(page)).toBeVisible();
    await probe(page);
    expect(mock.asked('authorize')).toHaveLength(1);
  });

  await test.step('a call that lacks a scope asks for the old and the new', async () => {
    await callTool(page, 'erase', {});
    await expect(card(page)).toContainText('It needs the scope “write”');
    await expect(figure(page, 'Why it failed')).toContainText('HTTP 403');
    await expect(page.getByText('No result came')).toBeVisible();
    await button(card(page), 'Sign in').click();
    await goThroughBrowser();
    expect(mock.asked('authorize').at(-1).params.scope).toBe('read write');
    await expect(dialog).toContainText('erase');
    await page.keyboard.press('Escape');
    await expect(card(page)).toBeHidden();
  });

  await test.step('an expired refresh token', async () => {
    mock.expireAccessTokens();
    mock.expireRefreshTokens();
    await callTool(page, 'whoami', {});
    await expect(card(page)).toContainText('Your sign-in has expired');
    await expect(signedIn(page)).toBeHidden();
    await button(card(page), 'Sign in').click();
  });

  await test.step('a wrong state, and a refusal', async () => {
    const exchanges = mock.asked('token').length;
    mock.switches.wrongState = true;
    await goThroughBrowser();
    await expect(dialog.getByRole('alert')).toContainText('wrong or missing state');
    Object.assign(mock.switches, { wrongState: false, refuse: true });
    await goThroughBrowser('Try again');
    await expect(dialog.getByRole('alert')).toContainText('The user said no');
    expect(mock.asked('token')).toHaveLength(exchanges);
    mock.switches.refuse = false;
  });

  await test.step('a closed browser', async () => {
    await button(dialog, 'Try again').click();
    const abandoned = await nextLink();
    await expect(dialog).toContainText(`You sign in at ${mock.issuer}`);
    await expect(dialog).toContainText('If you closed it');
    await button(dialog, 'Copy the link').click();
    await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toBe(abandoned);
    await button(dialog, 'Cancel').click();
    const callback = new URL('/', new URL(abandoned).searchParams.get('redirect_uri'));
    await expect
      .poll(() =>
        fetch(callback).then(
          () => 'listening',
          () => 'closed',
        ),
      )
      .toBe('closed');

    await button(card(page), 'Sign in').click();
    await button(dialog, 'Open the browser').click();
    await nextLink();
    await goThroughBrowser('Open it again');
    await expect(dialog).toContainText('erase');
    await page.keyboard.press('Escape');
    await expect(signedIn(page)).toBeVisible();
  });

  await test.step('signs out of the session', async () => {
    await button(page, 'More actions').click();
    await page.getByRole('menuitem', { name: 'Sign out' }).click();
    await expect(page.getByText('Signed out of')).toBeVisible();
    expect(mock.asked('revoke')).not.toHaveLength(0);
  });

  await test.step('Weigh asks for a sign-in, and goes on after it', async () => {
    await button(page.getByRole('navigation'), 'Overview').click();
    await button(page, 'Weigh all').click();
    await button(page, 'Start 1 server').click();
    await button(page, 'Sign in to tracker').click();
    await goThroughBrowser();
    await expect(figure(page, 'Claude Code').getByRole('rowheader')).toContainText('3 tools');
  });

  await test.step('the page holds no token, and signs out with no session open', async () => {
    await button(page, 'Launch a server').click();
    await expect(figure(page, 'Sign-ins')).toContainText(mock.issuer);
    const given = await page.evaluate(async (url) => {
      const { listSignIns, listConnections, getSignInStatus } = window.weighbridge;
      return JSON.stringify(
        await Promise.all([listSignIns({}), listConnections({}), getSignInStatus({ target: { url } })]),
      );
    }, mock.url);
    expect(mock.secrets.filter((secret) => given.includes(secret))).toEqual([]);
    await page.getByRole('button', { name: /^Sign out of/ }).click();
    await expect(figure(page, 'Sign-ins')).toBeHidden();
    expect(readdirSync(join(home, 'sign-ins'))).toEqual([]);
  });

  await test.step('a census asks for a sign-in, and goes on after it', async () => {
    await button(page.getByRole('navigation'), 'Census').click();
    await page.getByText('My hosts’ servers').click();
    await button(page, 'Run 1 server').click();
    await expect(button(page, 'Resume')).toBeVisible();
    await button(page, 'Sign in to tracker').click();
    await goThroughBrowser();
    await expect(figure(page, 'Started')).toContainText(/1\s*of 1/);
    await expect(figure(page, 'Progress')).toBeHidden();
  });

  await test.step('so does a check', async () => {
    mock.expireAccessTokens();
    mock.expireRefreshTokens();
    await openNewCheck(page);
    await button(figure(page, 'Server'), `${new URL(mock.url).host}/mcp`).click();
    await button(card(page), 'Sign in').click();
    await goThroughBrowser();
    await expect(figure(page, 'Server')).toContainText('3 tools');
  });
});
