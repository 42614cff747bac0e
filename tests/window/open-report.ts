/** Opens an HTML file as a browser would, in a window with none of the app's privileges. */
export async function openReport(app, path, { width = 1080, height = 800 } = {}) {
  const opened = app.waitForEvent('window');
  await app.evaluate(
    ({ BrowserWindow }, { path, ...size }) =>
      new BrowserWindow({ ...size, useContentSize: true, webPreferences: { partition: 'report' } }).loadFile(
        path,
      ),
    { path, width, height },
  );
  return opened;
}
