import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { Handlers } from '../../shared/ipc/call';
import { anatomyHandlers } from './handlers/anatomy-handlers';
import { censusHandlers } from './handlers/census-handlers';
import { checkArguments } from './check-arguments';
import { compareHandlers } from './handlers/compare-handlers';
import { findingHandlers } from './handlers/finding-handlers';
import { gateHandlers } from './handlers/gate-handlers';
import { messageHandlers } from './handlers/message-handlers';
import { offerHandlers } from './handlers/offer-handlers';
import { overviewHandlers } from './handlers/overview-handlers';
import { rowHandlers } from './handlers/row-handlers';
import { runHandlers } from './handlers/run-handlers';
import { sessionHandlers } from './handlers/session-handlers';
import type { LibraryCalls, LibraryHost } from './library-calls';
import { SessionLibrary } from './session-library';

const port = parentPort!;

const library = new SessionLibrary((name, payload) => void host.$callEvent('emit', name, payload));

const handlers: Handlers<LibraryCalls> = {
  ...sessionHandlers(library),
  ...compareHandlers(library),
  ...censusHandlers(library),
  checkArguments,
  ...anatomyHandlers(library),
  ...rowHandlers(library),
  ...findingHandlers(library),
  ...gateHandlers(library),
  ...offerHandlers(library),
  ...overviewHandlers(library),
  ...runHandlers(library),
  ...messageHandlers(library),
};

const host = createBirpc<LibraryHost, Handlers<LibraryCalls>>(handlers, {
  post: (message) => port.postMessage(message),
  on: (listener) => port.on('message', listener),
});
