// Electron loads this before the app. It reports when the window has painted each of the selectors in
// BENCH_SELECTORS, and then quits. No debugger is attached, since the app would have to wait for one.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- Electron's -r takes CommonJS.
const { app } = require('electron');

// The app would take this file's path for a recording to open.
process.argv.splice(process.argv.indexOf('-r'), 2);

/** Runs inside the window. */
function paintedAt(selectors) {
  const { document, requestAnimationFrame } = globalThis;
  const painted = (selector) =>
    new Promise((resolve) => {
      const look = () =>
        document.querySelector(selector)
          ? setTimeout(() => resolve(Date.now()))
          : requestAnimationFrame(look);
      requestAnimationFrame(look);
    });
  return Promise.all(selectors.map(painted)).then((times) => ({
    times,
    footer: document.querySelector('.overview-disk').innerText,
  }));
}

app.on('web-contents-created', (_event, contents) =>
  contents.once('dom-ready', async () => {
    const seen = await contents.mainFrame.executeJavaScript(`(${paintedAt})(${process.env.BENCH_SELECTORS})`);
    console.log(JSON.stringify(seen));
    // Long enough for the caches to be written.
    setTimeout(() => app.quit(), 500);
  }),
);
