// What this file imports is compiled at every start, before the worker can begin. The rest belongs in start-app.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, Menu } from 'electron';
import { messageOf } from '../shared/errors';
import { declareProtocol } from './app/app-protocol';
import { packForHandover, takeStartRequest, unpackHandover } from './app/start-request';
import { cacheCompiledCode } from './files/code-cache';
import { homeFolder } from './files/paths';
import { prepareWorker } from './worker/library-client';

function main(): void {
  // The lock lives in this folder, so each home has its own instance.
  const userData = join(homeFolder(), 'window');
  mkdirSync(userData, { recursive: true, mode: 0o700 });
  app.setPath('userData', userData);

  const request = takeStartRequest();
  if (!app.requestSingleInstanceLock(packForHandover(request))) return app.exit(0);

  declareProtocol();
  // Electron would build a menu of its own, only for ours to replace it.
  Menu.setApplicationMenu(null);
  cacheCompiledCode(join(userData, 'compiled'));
  // The worker loads on another core, while this thread loads the rest of the app.
  prepareWorker();
  const started = Promise.all([import('./app/start-app'), app.whenReady()]).then(
    ([{ startApp, carryOut }]) => {
      const services = startApp();
      // History is read while the page loads. The page asks this too, and reports a failure.
      if (request === '{}') services.library.ask('hasHistory', {}).catch(() => undefined);
      return (json: string) => carryOut(json, services);
    },
  );
  const open = (json: string): void => void started.then((carryOut) => carryOut(json), fail);
  open(request);
  app.on('second-instance', (_event, _argv, _cwd, data) => open(unpackHandover(data)));
  app.on('open-file', (event, file) => {
    event.preventDefault();
    open(JSON.stringify({ file }));
  });
  app.on('activate', () => open('{}'));
  app.on('window-all-closed', () => {
    if (process.platform !== 'darwin') app.quit();
  });
}

function fail(error: unknown): void {
  process.stderr.write(`Weighbridge could not start: ${messageOf(error)}\n`);
  app.exit(1);
}

try {
  main();
} catch (error) {
  fail(error);
}
