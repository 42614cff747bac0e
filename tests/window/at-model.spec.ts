import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixtureServer } from '../support/paths';
import { playHost } from '../support/six-servers';
import { expect, launchApp, scratchFolder, test } from './app';
import { expectAccessible } from './axe';
import { figure, frameRows, openTab, openTool, probeDemo, sessionItems } from './steps';

const hosts = (page) => page.getByRole('listbox', { name: 'Hosts' });
const host = (page, name) => hosts(page).getByRole('option', { name });
const marked = async (page) => (await page.locator('.model-reads').allTextContents()).join('');

test('the demo’s largest result reaches no model whole, and a host’s row marks what is left', async ({
  launched: { page },
}) => {
  await probeDemo(page);
  await openTool(page, 'list_shipments');
  await expect(host(page, 'Copilot CLI')).toContainText(/spilled.*over 20 KiB.*measured on 1\.0\.102/);
  await expect(host(page, 'Codex')).toContainText('cut');
  await expect(host(page, 'VS Code')).toContainText('documented');
  await expect(figure(page, 'At the model')).toContainText(/Unknown: .*Cursor/);

  await host(page, 'Copilot CLI').click();
  await expect(page.locator('.model-reads', { hasText: 'HG-20000' })).toBeAttached();
  await expect(page.locator('.model-skips').first()).toBeInViewport();
  await expectAccessible(page, 'A marked result');
  await page.getByRole('radio', { name: 'Its text' }).click();
  await expect(page.getByLabel('What Copilot CLI’s model reads')).toContainText('HG-20000');

  await page.getByRole('button', { name: 'Whole tool list' }).click();
  await page.getByRole('radio', { name: 'Marked' }).click();
  await host(page, 'Claude Code').click();
  await expect(page.getByRole('row', { name: 'mcp__demo__list_docks' })).toContainText('deferred');
  await expect(host(page, 'Gemini CLI')).toContainText('up front');

  await openTool(page, 'list_docks');
  await page.getByRole('tab', { name: 'Schema' }).click();
  const definition = page.getByLabel('Definition');
  await expect(definition.locator('.model-reads', { hasText: 'inputSchema' })).toBeVisible();
  await expect(definition.locator('.model-skips', { hasText: 'readOnlyHint' })).toBeVisible();
});

test('a host’s own session shows its version, the user’s limits, errors and cut instructions', async () => {
  const userHome = scratchFolder();
  const env = { HOME: userHome, WEIGHBRIDGE_HOME: join(userHome, '.weighbridge') };
  const SCRIPT = JSON.stringify({
    instructions: 4200,
    replies: [
      { size: 1, text: 'See the data.', structured: { rows: 7 } },
      { size: 3000 },
      { size: 1, text: 'No such page', rpcError: true },
    ],
  });
  mkdirSync(join(userHome, '.config/opencode'), { recursive: true });
  writeFileSync(join(userHome, '.config/opencode/opencode.json'), '{"tool_output":{"max_bytes":2000}}');
  const calls = Array(3).fill(['get_page', {}]);
  await playHost({ ...env, SCRIPT }, { label: 'pages', command: fixtureServer('scripted'), calls });
  const { page } = await launchApp({ home: env.WEIGHBRIDGE_HOME, env });
  await sessionItems(page).first().click();
  await openTab(page, 'Frames');
  const replies = frameRows(page).filter({ hasText: /(result|error) get_page/ });

  await replies.nth(0).click();
  await expect(hosts(page).getByRole('option').first()).toContainText(
    /Claude Code.*measured on 2\.1\.358, this session ran version 1/,
  );
  await hosts(page).press('ArrowDown');
  await expect.poll(() => marked(page)).toBe('"rows": 7');
  await expect(figure(page, 'Frame')).toContainText('text not read by the model');
  await hosts(page).press('ArrowDown');
  await hosts(page).press('ArrowDown');
  await expect(host(page, 'Gemini CLI')).toHaveAttribute('aria-selected', 'true');
  await expect.poll(() => marked(page)).toBe('See the data.');
  await hosts(page).press('Escape');
  await expect.poll(() => marked(page)).toBe('');

  await replies.nth(1).click();
  await expect(host(page, 'opencode')).toContainText('spilled');
  await expect(host(page, 'Copilot CLI')).toContainText('whole');

  await replies.nth(2).click();
  await host(page, 'Claude Code').click();
  await expect.poll(() => marked(page)).toContain('"message": "No such page"');

  await openTab(page, 'Tools');
  await page.getByRole('button', { name: 'Server instructions' }).click();
  await expect(host(page, 'Copilot CLI')).toContainText('dropped');
  await expect.poll(() => marked(page)).toBe('i'.repeat(4096));
});
