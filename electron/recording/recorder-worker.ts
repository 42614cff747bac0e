import { parentPort, workerData } from 'node:worker_threads';
import { lowerThreadPriority } from './threads';
import { BATCH_MS, type FromWorker, type ToWorker, type WorkerSetup } from './batch';
import { Ring } from './ring';
import { SessionWriter } from './session-writer';

const TOUCH_MS = 2000;

// An error thrown anywhere here ends the thread, which the recorder turns into its one warning.
const port = parentPort!;
const setup = workerData as WorkerSetup;
const writer = new SessionWriter(setup);
const ring = new Ring(setup.ring);
const taken = Buffer.allocUnsafeSlow(setup.ring.byteLength);
const toucher = setInterval(() => writer.touch(), TOUCH_MS);
let nextLook: NodeJS.Timeout | undefined;

function drainRing(): void {
  if (ring.used > 0) writer.writeBatch(ring.takeInto(taken));
}

/** Looks again for as long as there is traffic. Without any, this thread wakes only to touch the file. */
function look(): void {
  nextLook = ring.used === 0 && ring.fallAsleep() ? undefined : setTimeout(look, BATCH_MS);
  drainRing();
}

port.postMessage('ready' satisfies FromWorker);
look();
lowerThreadPriority();

port.on('message', (message: ToWorker) => {
  if (message === 'wake') return void (nextLook ??= setTimeout(look, BATCH_MS));
  drainRing();
  if (message === 'flush') return;
  if ('sealAt' in message) {
    writer.seal(message.sealAt);
    clearInterval(toucher);
    clearTimeout(nextLook);
    port.postMessage('sealed' satisfies FromWorker);
    port.close();
  } else {
    writer.writeBatch(Buffer.from(message.buffer, 0, message.length));
    port.postMessage(message satisfies FromWorker, [message.buffer]);
  }
});
