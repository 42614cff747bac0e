import { app } from 'electron';
import { z } from 'zod';
import { messageOf } from '../../shared/errors';
import type { StartRequest } from '../../shared/ipc/start-request';
import { ServerSpecSchema } from '../../shared/servers/server-spec';
import { removeWorkersPathsAtExit } from '../files/temporary-path';
import { savedLabel } from '../settings/saved-servers';
import { expandHome } from '../settings/servers-file';
import { appHandlers } from './app-handlers';
import { lockDown, serveRenderer } from './app-protocol';
import { capabilityHandlers } from './capability-handlers';
import { censusHandlers } from './census-handlers';
import { checkHandlers } from './check-handlers';
import { checkSetupHandlers } from './check-setup-handlers';
import { hostHandlers } from './host-handlers';
import { keptCallHandlers } from './kept-call-handlers';
import { MainWindow } from './main-window';
import { installMenu } from './menu';
import { keepToRetention, overviewHandlers } from './overview-handlers';
import { replayHandlers } from './replay-handlers';
import { requireSandbox } from './sandbox';
import { serve } from './serve';
import { offerHandlers, proxyHandlers, serverHandlers } from './server-handlers';
import { startServices, stopServices, type Services } from './services';
import { frameHandlers, gateHandlers, sessionHandlers } from './session-handlers';
import { signInHandlers } from './sign-in-handlers';
import { trimHandlers } from './trim-handlers';
import { watchHandlers } from './watch-handlers';

const StartRequestSchema = z.object({
  file: z.string().optional(),
  savedServer: z.string().optional(),
  spec: ServerSpecSchema.optional(),
  env: z.record(z.string(), z.string().optional()).optional(),
}) satisfies z.ZodType<StartRequest>;

/** Call it once Electron is ready. */
export function startApp(): Services {
  requireSandbox();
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
  keepToRetention(services);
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

/** Shows the window, with what a start asked for. */
export async function carryOut(json: string, services: Services): Promise<void> {
  services.window.show();
  try {
    const request = StartRequestSchema.parse(JSON.parse(json));
    if (request.file ?? request.savedServer ?? request.spec) services.window.wasAskedToOpen = true;
    const session = await sessionFor(request, services);
    if (session) services.window.ask('showSession', { session });
  } catch (error) {
    services.window.ask('showError', { message: messageOf(error) });
  }
}

async function sessionFor(
  { file, savedServer, spec, env }: StartRequest,
  { window, library, connections, savedServers }: Services,
): Promise<string | undefined> {
  if (file) {
    const opened = await library.ask('openFile', { path: file });
    if (opened.kind === 'recording') return opened.id;
    window.ask('showBaseline', { file: opened });
    return undefined;
  }
  const server = savedServer ? expandHome(await savedServers.forLaunching(savedServer)) : spec;
  const label = savedServer && savedLabel(savedServer);
  return server && (await connections.launch(server, { label, saved: savedServer, inherited: env })).session;
}
