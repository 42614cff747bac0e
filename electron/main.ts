import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { messageOf } from '../shared/errors';
import { appHandlers } from './app/app-handlers';
import { declareProtocol, lockDown, serveRenderer } from './app/app-protocol';
import { capabilityHandlers } from './app/capability-handlers';
import { censusHandlers } from './app/census-handlers';
import { checkHandlers } from './app/check-handlers';
import { checkSetupHandlers } from './app/check-setup-handlers';
import { hostHandlers } from './app/host-handlers';
import { keptCallHandlers } from './app/kept-call-handlers';
import { MainWindow } from './app/main-window';
import { installMenu } from './app/menu';
import { overviewHandlers } from './app/overview-handlers';
import { replayHandlers } from './app/replay-handlers';
import { serve } from './app/serve';
import { offerHandlers, proxyHandlers, serverHandlers } from './app/server-handlers';
import { startServices, stopServices, type Services } from './app/services';
import { frameHandlers, gateHandlers, sessionHandlers } from './app/session-handlers';
import { signInHandlers } from './app/sign-in-handlers';
import { carryOut, packForHandover, takeStartRequest, unpackHandover } from './app/start-request';
import { trimHandlers } from './app/trim-handlers';
import { watchHandlers } from './app/watch-handlers';
import { homeFolder } from './files/paths';
import { removeWorkersPathsAtExit } from './files/temporary-path';

function main(): void {
  // The lock lives in this folder, so each home has its own instance.
  const userData = join(homeFolder(), 'window');
  mkdirSync(userData, { recursive: true, mode: 0o700 });
  app.setPath('userData', userData);

  const request = takeStartRequest();
  if (!app.requestSingleInstanceLock(packForHandover(request))) return app.exit(0);

  declareProtocol();
  const started = app.whenReady().then(start);
  const open = (json: string): void => void started.then((services) => carryOut(json, services), fail);
  open(request);
  // History is read while the page loads. The page asks this too, and reports a failure.
  if (request === '{}') started.then(({ library }) => library.ask('hasHistory', {})).catch(() => undefined);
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

function start(): Services {
  lockDown();
  removeWorkersPathsAtExit();
  serveRenderer();
  const window = new MainWindow();
  const services = startServices(window);
  serve({
    ...appHandlers(services),
    ...censusHandlers(services),
    ...checkHandlers(services),
    ...checkSetupHandlers(services),
    ...frameHandlers(services),
    ...gateHandlers(services),
    ...hostHandlers(services),
    ...keptCallHandlers(services),
    ...offerHandlers(services),
    ...capabilityHandlers(services),
    ...proxyHandlers(services),
    ...overviewHandlers(services),
    ...replayHandlers(services),
    ...serverHandlers(services),
    ...sessionHandlers(services),
    ...signInHandlers(services),
    ...trimHandlers(services),
    ...watchHandlers(),
  });
  installMenu((command) => {
    window.show();
    window.ask('menuCommand', command);
  });
  app.on('will-quit', (event) => {
    event.preventDefault();
    // A new start must not be handed to an app that is going away.
    app.releaseSingleInstanceLock();
    void stopServices(services).finally(() => app.exit(0));
  });
  // Chromium's own handlers yield to a second signal, and are lost once a library has listened for one.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => app.quit());
  return services;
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
