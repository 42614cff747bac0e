import { parentPort } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { frameTokens, toolTokens } from './count-tokens';

const port = parentPort!;
const functions = { frameTokens, toolTokens };

export type TokenFunctions = typeof functions;

createBirpc(functions, {
  post: (message) => port.postMessage(message),
  on: (listener) => port.on('message', listener),
});
