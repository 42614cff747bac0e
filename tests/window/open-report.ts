import { join } from 'node:path';
import { execa } from 'execa';
import { CLI } from '../support/paths';
import { scratchFolder } from './app';

/** Builds the report of a `census.jsonl`, and opens it in a window with none of the app's privileges. */
export async function openCensusReport({ app, home, userHome }, jsonlPath) {
  const folder = scratchFolder();
  await execa(process.execPath, [CLI, 'census', '--from', jsonlPath, '--out', folder], {
    env: { HOME: userHome, WEIGHBRIDGE_HOME: home },
  });
  const opened = app.waitForEvent('window');
  await app.evaluate(
    ({ BrowserWindow }, path) =>
      new BrowserWindow({
        width: 1080,
        height: 800,
        useContentSize: true,
        webPreferences: { partition: 'report' },
      }).loadFile(path),
    join(folder, 'report.html'),
  );
  return opened;
}
