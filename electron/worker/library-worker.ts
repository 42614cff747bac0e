import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import type { Handlers } from '../../shared/ipc/procedure';
import { channelTo } from '../recording/threads';
import { validateArguments } from '../schemas/compile-schema';
import { anatomyHandlers } from './anatomy-handlers';
import { atModelHandlers } from './at-model-handlers';
import { censusHandlers } from './census-handlers';
import { compareHandlers } from './compare-handlers';
import { conversationHandlers } from './conversation-handlers';
import { gateHandlers } from './gate-handlers';
import type { LibraryHost, LibraryProcedures } from './library-procedures';
import { messageHandlers } from './message-handlers';
import { readerHandlers } from './reader-handlers';
import { rowHandlers } from './row-handlers';
import { sessionChangeHandlers } from './session-change-handlers';
import { findingHandlers, offerHandlers, overviewHandlers, sessionHandlers } from './session-handlers';
import { SessionLibrary } from './session-library';

const library = new SessionLibrary((name, payload) => void host.$callEvent('emit', name, payload));

const atModel = atModelHandlers(library);

const handlers: Handlers<LibraryProcedures> = {
  ...sessionHandlers(library),
  ...compareHandlers(library),
  ...censusHandlers(library),
  ...conversationHandlers(library),
  validateArguments,
  ...anatomyHandlers(library),
  ...atModel,
  ...readerHandlers(library, atModel.getModelText),
  ...rowHandlers(library),
  ...findingHandlers(library),
  ...gateHandlers(library),
  ...offerHandlers(library),
  ...overviewHandlers(library),
  ...sessionChangeHandlers(library),
  ...messageHandlers(library),
};

const host = createBirpc<LibraryHost, Handlers<LibraryProcedures>>(handlers, channelTo(parentPort!));
