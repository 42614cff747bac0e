import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatCommandLine } from '../../shared/servers/command-line';
import { fixtureServer } from '../support/paths';
import { expect, scratchFolder, test } from './app';
import { callTool, figure, launchCommand, openTab, sessionItems } from './steps';

test('an unpinned Python server starts with the pin, which its saved entry then keeps', async ({
  launched: { page },
}) => {
  const uvx = join(scratchFolder(), 'uvx');
  const script = [
    '#!/bin/sh',
    `[ "$1 $2" = '--with mcp<2' ] && exec ${formatCommandLine(fixtureServer('sdk-echo'))}`,
    `echo "ModuleNotFoundError: No module named 'mcp.server.fastmcp'" >&2; exit 1`,
  ];
  writeFileSync(uvx, script.join('\n'), { mode: 0o755 });
  await launchCommand(page, [uvx, 'old-server']);
  await expect(page.getByRole('alert')).toContainText('version 1 of the Python MCP SDK');
  await page.getByRole('button', { name: 'Retry with the pin' }).click();
  await expect(figure(page, 'Declared')).toContainText('1 tool');
  const [saved] = await page.evaluate(() => window.weighbridge.listSavedServers({}));
  expect(saved.spec.command).toEqual([uvx, '--with', 'mcp<2', 'old-server']);
});

test('a failed launch gets the hint for its cause', async ({ launched: { page } }) => {
  const hints = {
    'npm error code E404': 'no such package',
    'Error: DEMO_API_KEY is required': 'need credentials',
    'npm warn EBADENGINE Unsupported engine': 'another version of Node.js',
  };
  for (const [stderr, hint] of Object.entries(hints)) {
    await launchCommand(page, [process.execPath, '-e', `console.error("${stderr}"); process.exit(1)`]);
    await expect(page.getByRole('alert')).toContainText(hint);
    await expect(page.getByRole('button', { name: 'Retry with the pin' })).toHaveCount(0);
  }
  await launchCommand(page, [join(scratchFolder(), 'uvx'), 'server']);
  await expect(page.getByRole('alert')).toContainText('Install uv');
});

test('a slow start shows as starting, and a failed call has its log beside it', async ({
  launched: { page },
}) => {
  const gate = join(scratchFolder(), 'ready');
  await launchCommand(page, fixtureServer('troubled', 'slow', gate));
  const note = page.getByRole('region', { name: 'Starting' });
  for (const tab of ['Frames', 'Log']) {
    await openTab(page, tab);
    await expect(note).toContainText(/\d s so far.*Downloading 41 packages/);
    await expect(page.locator('.failure')).toHaveCount(0);
  }
  await expect(sessionItems(page)).toContainText(/starting · \d+ s/);
  await expect(page.locator('.view-header')).toContainText(/starting · \d+ s/);
  writeFileSync(gate, '');
  await expect(note).toHaveCount(0);

  const why = page.getByRole('region', { name: 'Why it failed' });
  await callTool(page, 'get_raised', {});
  await expect(why).toContainText('[error] db: row 7 is locked');
  await callTool(page, 'get_crashed', {});
  await expect(why).toContainText(/exited with code 3.*get_crashed: opening the ledger/);
  await page.getByRole('button', { name: 'Open in Frames' }).click();
  await expect(figure(page, 'Frame')).toContainText('get_crashed: opening the ledger');
});
