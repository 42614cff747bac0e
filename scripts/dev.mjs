// The window reloads hot from Vite's server. A change on the Node side rebuilds it and restarts the app.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ensurePackages } from './setup/packages.mjs';
import { main, ROOT, say } from './setup/steps.mjs';
import { ensureDesktop, hasDisplay } from './setup/system.mjs';

const WATCHED = ['node', 'run', 'preload'];
const SETTLE_MS = 200;
const QUIT_LIMIT_MS = 8000;

let app;

function startApp(electron, url) {
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  app = spawn(electron, [...flags, ROOT, ...process.argv.slice(2)], {
    stdio: 'inherit',
    env: { ...env, WEIGHBRIDGE_DEV_URL: url },
  });
  app.once('exit', (code) => {
    app = undefined;
    if (code === 0) process.exit(0);
    say('The app ended. Save a file to start it again.');
  });
}

async function stopApp() {
  const running = app;
  if (!running) return;
  app = undefined;
  running.removeAllListeners('exit').kill();
  const timer = setTimeout(() => running.kill('SIGKILL'), QUIT_LIMIT_MS);
  await once(running, 'exit');
  clearTimeout(timer);
}

await main(async () => {
  if (!hasDisplay()) throw new Error('There is no display for the window. `npm start` works without one.');
  ensurePackages();
  const electron = await ensureDesktop();
  const { build, createServer } = await import('vite');
  const { bundles } = await import('./bundles.mjs');
  const server = await createServer({ ...bundles.renderer, server: { host: '127.0.0.1' } });
  await server.listen();
  const [url] = server.resolvedUrls.local;
  say(`The window is served from ${url}`);

  const unbuilt = new Set(WATCHED);
  let restarts = Promise.resolve();
  let timer;
  const restart = () => (restarts = restarts.then(stopApp).then(() => startApp(electron, url)));
  for (const part of WATCHED) {
    const watcher = await build({ ...bundles[part], build: { ...bundles[part].build, watch: {} } });
    watcher.on('event', ({ code }) => {
      clearTimeout(timer);
      if (code === 'START' || code === 'ERROR') unbuilt.add(part);
      if (code === 'BUNDLE_END') unbuilt.delete(part);
      if (unbuilt.size === 0) timer = setTimeout(restart, SETTLE_MS);
    });
  }
  // Vite's own handler would exit before the app has stopped.
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.removeAllListeners(signal).on(signal, () => restarts.then(stopApp).then(() => process.exit(0)));
  }
});
