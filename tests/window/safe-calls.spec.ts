import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { COSTLY_SCHEMAS } from '../support/costly-schemas';
import { fixtureServer } from '../support/paths';
import { expect, scratchFolder, test } from './app';
import { figure, launchCommand, openTool } from './steps';

test('a probe picks harmless arguments and skips costly schemas, whose forms still open', async ({
  launched: { page },
}) => {
  const folder = scratchFolder();
  const [path, log] = [join(folder, 'tools.json'), join(folder, 'calls.log')];
  const tools = [
    { name: 'get_doubling', inputSchema: COSTLY_SCHEMAS.doubling },
    { name: 'get_long_names', inputSchema: COSTLY_SCHEMAS.long_names },
    { name: 'console_logs', inputSchema: { properties: { action: { enum: ['clear', 'list'] } } } },
    { name: 'query', inputSchema: { properties: { sql: { default: 'DELETE FROM users' } } } },
  ];
  writeFileSync(path, JSON.stringify(tools));
  await launchCommand(page, fixtureServer('schemas', path, log));
  await page.getByRole('button', { name: 'Probe', exact: true }).click();
  await expect(figure(page, 'Skipped')).toContainText(/takes too long.*too large.*"delete" is a write word/);
  await page.getByRole('button', { name: 'Make 1 call' }).click();
  await expect(figure(page, 'Delivered')).toContainText('1 result');
  expect(JSON.parse(readFileSync(log, 'utf8')).arguments).toEqual({ action: 'list' });
  for (const [tool, reason] of [
    ['get_doubling', 'takes too long'],
    ['get_long_names', 'too large'],
  ]) {
    await openTool(page, tool);
    await expect(page.getByRole('group', { name: 'Form' })).toContainText(reason);
  }
});
