import { formatCommandLine } from '../../shared/servers/command-line';
import { officialServer } from '../support/paths';
import { expect, test } from './app';
import { figure } from './steps';

test('shows what it understood of a paste, and starts the server in place of its installer', async ({
  launched: { page },
}) => {
  const box = page.getByRole('textbox', { name: 'Command' });
  const understood = page.getByRole('list', { name: 'Servers in the snippet' });

  await box.fill('localhost:3000/mcp');
  await expect(page.getByText('http://localhost:3000/mcp')).toBeVisible();
  await box.fill('npm run build\nnode dist/index.js');
  await expect(page.getByRole('alert')).toContainText('2 commands');

  const entry = { command: 'npx notes /path/to/notes', env: { API_KEY: '<YOUR_KEY>' } };
  await box.fill(
    `cursor://anysphere.cursor-deeplink/mcp/install?name=notes&config=${btoa(JSON.stringify(entry))}`,
  );
  await expect(understood).toContainText('/path/to/notes and <YOUR_KEY> look like placeholders');
  await understood.getByRole('button', { name: 'Edit notes' }).click();
  await expect(box).toHaveValue(entry.command);
  await expect(page.getByRole('textbox', { name: 'Environment' })).toHaveValue('API_KEY=<YOUR_KEY>');

  const command = formatCommandLine(officialServer('memory'));
  await box.fill(`claude mcp add memory -e A=1 -e API_KEY=canary-12345 -- ${command}`);
  await expect(understood.getByRole('definition')).toHaveText([command, 'A=1 API_KEY=***']);
  await expect(understood.getByRole('button', { name: 'Launch memory' })).toBeEnabled();
  await box.press('Enter');
  await expect(figure(page, 'Declared')).toContainText('10,795 B');
});
